#ifndef microcalc_test_Scratch_h
#define microcalc_test_Scratch_h

#include "microcalc/Reading.h"

#include <gtest/gtest.h>

#include <fstream>
#include <unistd.h>

namespace microcalc
{
/** A test with a folder of its own. */
class Scratch : public testing::Test
{
protected:
  Scratch() { std::filesystem::create_directories(m_Folder); }
  ~Scratch() override { std::filesystem::remove_all(m_Folder); }

  std::filesystem::path
  Save(const std::string & name, const std::string & bytes) const
  {
    std::filesystem::create_directories((m_Folder / name).parent_path());
    std::ofstream(m_Folder / name, std::ios::binary) << bytes;
    return m_Folder / name;
  }

  const std::filesystem::path m_Folder = testing::TempDir() + "microcalc-test-" + std::to_string(getpid());
};

template <typename TImage>
std::vector<float>
PixelsOf(const TImage & image)
{
  return { image.GetBufferPointer(), image.GetBufferPointer() + image.GetBufferedRegion().GetNumberOfPixels() };
}

/** Whether a call throws an Error whose message holds some words. */
template <typename TCall>
testing::AssertionResult
FailsWith(const std::string & words, const TCall & call)
{
  try
  {
    call();
  }
  catch (const Error & error)
  {
    return testing::AssertionResult(std::string(error.what()).contains(words)) << error.what();
  }
  return testing::AssertionFailure() << "no error";
}
} // namespace microcalc

#endif
