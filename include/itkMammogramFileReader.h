#ifndef itkMammogramFileReader_h
#define itkMammogramFileReader_h

#include "itkImageSource.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/Reading.h"

namespace itk
{
/** \class MammogramFileReader
 * \brief Reads a mammogram as the command line does: with calcium bright and its true spacing.
 *
 * The output is 2D, or 3D with one slice. docs/inputs.md has the rules. An update throws for a file that cannot be
 * read, is of another kind, or states no spacing. Link Microcalcification::Analysis.
 *
 * \ingroup Microcalcification
 */
template <typename TOutputImage>
class ITK_TEMPLATE_EXPORT MammogramFileReader : public ImageSource<TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(MammogramFileReader);

  using Self = MammogramFileReader;
  using Superclass = ImageSource<TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(MammogramFileReader, ImageSource);

  itkSetStringMacro(FileName);
  itkGetStringMacro(FileName);

  /** The spacing for a file that states none, and the polarity. */
  void
  SetOptions(const microcalc::ReadOptions & options)
  {
    m_Options = options;
    this->Modified();
  }

  /** After an update: the side, the view, the kind and the note, with the pixels as floats. */
  itkGetConstReferenceMacro(Mammogram, microcalc::Mammogram);

protected:
  MammogramFileReader() = default;

  void
  GenerateOutputInformation() override
  {
    try
    {
      m_Mammogram = microcalc::ReadMammogram(m_FileName, m_Options);
    }
    catch (const microcalc::Error & error)
    {
      itkExceptionMacro(<< error.what());
    }
    constexpr unsigned              axes = TOutputImage::ImageDimension;
    const microcalc::Image &        read = *m_Mammogram.image;
    TOutputImage &                  output = *this->GetOutput();
    typename TOutputImage::SizeType size;
    std::copy_n(read.GetBufferedRegion().GetSize().begin(), axes, size.begin());
    output.SetLargestPossibleRegion(size);
    output.SetSpacing(read.GetSpacing().GetDataPointer());
    output.SetOrigin(read.GetOrigin().GetDataPointer());
    // An oblique slice has no direction in two dimensions.
    if (axes == 3 || std::abs(read.GetDirection()(2, 2)) > 0.999)
    {
      output.SetDirection(typename TOutputImage::DirectionType(read.GetDirection().GetVnlMatrix().extract(axes, axes)));
    }
  }

  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  GenerateData() override
  {
    this->AllocateOutputs();
    microcalc::ConvertPixels(
      microcalc::ViewOf(*m_Mammogram.image), microcalc::ViewOf(*this->GetOutput()), microcalc::Threads(1));
  }

private:
  std::string            m_FileName;
  microcalc::ReadOptions m_Options;
  microcalc::Mammogram   m_Mammogram;
};
} // namespace itk

#endif
