#ifndef microcalc_DerivedObject_h
#define microcalc_DerivedObject_h

#include "export/DicomResults.h"
#include "io/DicomWriting.h"

namespace microcalc
{
/** A new DICOM object in the study of a source image. Equal sources and content give equal bytes. */
class DerivedObject
{
public:
  struct Kind
  {
    const char * sopClass;
    const char * modality;
    const char * seriesNumber;
    const char * description;
    bool         isOfOneImage = true; ///< Its series is then named after the view.
  };

  /** Throws Error if the source cannot be read. */
  DerivedObject(const std::filesystem::path & source, const Kind & kind, const Provenance & provenance);

  DicomNode
  Root()
  {
    return DicomNode(*m_File.getDataset());
  }

  DicomFile &
  Source()
  {
    return m_Source;
  }

  /** A UID that follows from the source's study and a text. */
  std::string
  Uid(const std::string & text);

  /** Puts the source's class and instance in a node. */
  void
  ReferToImage(const DicomNode & node);

  /** Copies an element of the source, byte for byte. Returns whether it has one. */
  bool
  Copy(const DcmTagKey & tag);

  /** Gives the object a series of its own and UIDs that follow from its content, and writes it. Throws Error. */
  void
  Save(const std::filesystem::path & path);

private:
  DicomFile     m_Source;
  DcmFileFormat m_File;
};

/** As a decimal string, which holds 16 characters. */
std::string
DicomDecimal(double value);

constexpr const char * AlgorithmName = "microcalc (research only; not a medical device)";
} // namespace microcalc

#endif
