#include "io/DicomKind.h"

#include "io/DicomHeader.h"
#include "support/Text.h"

#include <dcmtk/dcmdata/dcuid.h>

namespace microcalc
{
namespace
{
/** Whether one of the words starts a word of the value. */
bool
Mentions(const std::string & value, std::initializer_list<std::string_view> words)
{
  const std::string lower = Lower(value);
  return std::ranges::any_of(words, [&](std::string_view word) {
    std::size_t at = lower.find(word);
    while (at != std::string::npos && at > 0 && std::isalpha(static_cast<unsigned char>(lower[at - 1])) != 0)
    {
      at = lower.find(word, at + 1);
    }
    return at != std::string::npos;
  });
}

/** The values of Image Type are those of DICOM PS3.3, C.8.11.7.1.4, and some makers' own. */
class HeaderFacts
{
public:
  explicit HeaderFacts(DicomFile & dicom)
    : file(dicom)
    , sopClass(file.SopClass())
    , type(file.Text(DCM_ImageType))
    , modality(file.Text(DCM_Modality))
    , bodyPart(file.Text(DCM_BodyPartExamined))
    , position(file.Text(DCM_ViewPosition))
    , description(file.Text(DCM_SeriesDescription))
  {}

  bool
  NamesTheBreast() const
  {
    return modality == "MG" || Mentions(bodyPart, { "breast", "mamm" }) || !ProjectionOf(file).empty();
  }

  bool
  IsSynthetic() const
  {
    return Mentions(type, { "generated_2d" }) || (Mentions(type, { "derived" }) && Mentions(type, { "tomo_2d" })) ||
           Mentions(description,
                    { "c-view", "s-view", "v-preview", "intelligent 2d", "insight 2d", "synthetic", "synthesi" });
  }

  bool
  IsTomosynthesis() const
  {
    // The plain view of a combined examination has "Tomo" in its description too, so that word alone says nothing.
    return IsOneOf(sopClass,
                   { UID_BreastTomosynthesisImageStorage,
                     UID_BreastProjectionXRayImageStorageForPresentation,
                     UID_BreastProjectionXRayImageStorageForProcessing }) ||
           Mentions(type + '\\', { "tomosynthesis", "tomo\\", "tomo_proj", "tomo_slab", "tomo_slice", "volume" }) ||
           IsOneOf(file.Text(DCM_VolumetricProperties), { "VOLUME", "SAMPLED" }) ||
           (Mentions(description, { "tomo", "dbt" }) &&
            Mentions(description, { "reconstruction", "projection", "slice", "slab", "plane" })) ||
           (modality == "CT" && !ProjectionOf(file).empty());
  }

  bool
  IsQualityControl() const
  {
    return file.Text(DCM_QualityControlImage) == "YES" || file.Text(DCM_QualityControlSubject) == "YES" ||
           Mentions(type + ' ' + bodyPart, { "phantom", "flatfield" });
  }

  bool
  IsSpecimen() const
  {
    const auto codes = file.TextsIn(DCM_ViewCodeSequence, DCM_CodeValue);
    return std::ranges::any_of(codes, [](auto & code) { return IsOneOf(code, { "127457009", "G-8310" }); }) ||
           Mentions(JoinWords({ position, bodyPart, type, description }), { "specimen" });
  }

  bool
  IsBiopsy() const
  {
    return Mentions(type, { "stereo", "prefire", "postfire", "postbiopsy", "postmarker", "tomo_scout" });
  }

  bool
  IsDocument() const
  {
    // A digitised film says DF, but some say SD as paper does. Those name a view.
    const std::string conversion = file.Text(DCM_ConversionType);
    return (conversion == "SD" && ProjectionOf(file).empty()) || conversion == "DRW" ||
           Mentions(type, { "screen save", "screenshot" });
  }

  DicomFile &       file;
  const std::string sopClass;
  const std::string type;
  const std::string modality;
  const std::string bodyPart;
  const std::string position;
  const std::string description;
};

/** What a file is, if not a grey radiograph that may show a breast. Otherwise empty. */
std::string
OtherThanMammography(const HeaderFacts & facts)
{
  DicomFile &         file = facts.file;
  const std::string & modality = facts.modality;
  if (facts.sopClass == UID_MediaStorageDirectoryStorage)
  {
    return "a DICOMDIR";
  }
  if (!facts.sopClass.empty() && !dcmIsImageStorageSOPClassUID(facts.sopClass.c_str()) &&
      !file.Data().tagExists(DCM_PixelData))
  {
    return std::string("a DICOM object with no image (") + dcmFindNameOfUID(facts.sopClass.c_str(), "private") + ")";
  }
  if (!IsOneOf(modality, { "MG", "CR", "DX", "RG", "OT", "SC", "" }) &&
      !(modality == "CT" && !ProjectionOf(file).empty()))
  {
    const bool isCode = modality.size() <= 3 && std::ranges::all_of(modality, ::isupper);
    return "an image of " + (isCode ? "modality " + modality : "another modality");
  }
  if (facts.IsDocument())
  {
    return "a scanned document or a screenshot";
  }
  if (file.Number(DCM_SamplesPerPixel).value_or(1) != 1 || file.Text(DCM_PhotometricInterpretation) == "PALETTE COLOR")
  {
    return "a colour picture";
  }
  // Digitised films often say nothing of the anatomy, whereas general radiography units do.
  if (!facts.NamesTheBreast() && !facts.IsSpecimen() &&
      (!facts.bodyPart.empty() || IsOneOf(modality, { "CR", "DX" }) ||
       IsOneOf(facts.position, { "PA", "AP", "LL", "RL" })))
  {
    return "a radiograph whose header names neither the breast nor a view of it";
  }
  return {};
}
} // namespace

Classification
ClassifyImage(DicomFile & file)
{
  const HeaderFacts facts(file);
  if (std::string other = OtherThanMammography(facts); !other.empty())
  {
    return { ImageKind::Other, std::move(other) };
  }
  if (facts.IsQualityControl())
  {
    return { ImageKind::QualityControl, "a quality-control image" };
  }
  if (facts.IsSpecimen())
  {
    return { ImageKind::Specimen, "a specimen radiograph" };
  }
  // A series of slabs may be named after the view that is made from it.
  if (facts.IsSynthetic() && file.Number(DCM_NumberOfFrames).value_or(1) <= 1)
  {
    return { ImageKind::Synthetic, "" };
  }
  if (facts.IsTomosynthesis() || facts.IsSynthetic())
  {
    return { ImageKind::Tomosynthesis,
             facts.modality == "CT" ? "a tomosynthesis slice, stored as modality CT" : "a tomosynthesis image" };
  }
  if (file.Number(DCM_NumberOfFrames).value_or(1) > 1)
  {
    return { ImageKind::Other, "a multi-frame image" };
  }
  // The low-energy image of a contrast examination is an ordinary view.
  if (Mentions(facts.type, { "subtraction", "addition", "recombined", "high_energy" }))
  {
    return { ImageKind::Contrast, "a contrast image: a subtraction, or one of high energy" };
  }
  return { facts.IsBiopsy() ? ImageKind::Biopsy : ImageKind::Plain, "" };
}
} // namespace microcalc
