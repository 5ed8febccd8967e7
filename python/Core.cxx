// What the Python package calls, through ctypes. With no use of Python's own API, one build serves every Python.
#include "export/Crops.h"
#include "programs/Export.h"
#include "io/Candidates.h"
#include "io/Inspection.h"
#include "itkMetaDataObject.h"
#include "microcalc/Masks.h"
#include "options/AnalysisArguments.h"
#include "options/ReadingOptions.h"
#include "options/SegmentationOptions.h"

#include "results/InMemoryResults.h"
#include "results/ResultJson.h"
#include "results/ResultTables.h"
#include "io/ImageImport.h"
#include "io/Decoding.h"
#include "microcalc/detail/ItkBridge.h"
#include "stages/NamedStages.h"
#include "preview/AnalysisPreview.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

#include <any>

/** What a call returns. _library.py declares the same members, up to `bytes`. */
struct MicrocalcReply
{
  const char * error = nullptr; ///< The name of an exception in _library.py, whose message is then the text.
  const char * text = nullptr;
  std::size_t  size = 0;
  std::string  bytes{};
  std::any     object{};
};

namespace microcalc::python
{
namespace
{
using Settings = std::map<std::string, std::string>;
using Json = nlohmann::json;

/** Python's keywords are the command line's options, and are checked by the same table. */
cli::Arguments
ArgumentsOf(const Settings & settings, const cli::Options & accepted)
{
  const cli::Options options =
    cli::Join({ accepted, { { "spacing", "", "" }, { "jobs", "", "" }, cli::PolarityOption() } });
  for (const auto & setting : settings)
  {
    const auto option = std::ranges::find_if(options, [&](auto & it) { return it.name == setting.first; });
    if (option == options.end())
    {
      throw cli::UsageError("--" + setting.first + " is not a setting of this function");
    }
    cli::CheckChoice(*option, setting.second);
  }
  return { {}, settings, {} };
}

ReadOptions
ReadOptionsOf(const Settings & settings, bool needsSpacing)
{
  ReadOptions options = cli::ParseReadOptions({ {}, settings, {} });
  options.overrideSpacing = options.spacing.has_value();
  options.needsSpacing = needsSpacing;
  return options;
}

Mask::Pointer
RoiIn(const std::optional<PlacedMask> & region, const Mammogram & image)
{
  return region ? MaskOf(region->Region(), *image.image) : nullptr;
}

struct Outcome
{
  Mammogram       mammogram;
  AnalysisOptions options;
  InMemoryResults run; ///< Of one case.

  const CaseResult &
  Result() const
  {
    return run.results.front();
  }
};

/** A function's arguments: the objects of earlier replies, which may be null, and words. */
struct Call
{
  MicrocalcReply * const * objects;
  std::vector<std::string> words;
  Settings                 settings;

  template <typename T>
  T &
  Object(std::size_t index) const
  {
    return std::any_cast<T &>(objects[index]->object);
  }

  template <typename T>
  std::optional<T>
  Optional(std::size_t index) const
  {
    return objects[index] != nullptr ? std::optional(Object<T>(index)) : std::nullopt;
  }

  bool
  Flag(std::size_t index) const
  {
    return words[index] == "True";
  }
};

MicrocalcReply
Reply(const Json & facts, std::any object = {})
{
  return { nullptr, nullptr, 0, facts.dump(-1, ' ', false, Json::error_handler_t::replace), std::move(object) };
}

MicrocalcReply
ReplyBytes(std::string bytes)
{
  return { nullptr, nullptr, 0, std::move(bytes) };
}

/** In the form of NumPy's array interface. */
template <typename TImage>
Json
ArrayOf(TImage & image, const char * type)
{
  const auto view = ViewOf(image);
  const auto bytes = static_cast<std::ptrdiff_t>(sizeof(*view.data));
  return { { "address", reinterpret_cast<std::uintptr_t>(view.data) },
           { "shape", { view.height, view.width } },
           { "strides", { view.stride * bytes, bytes } },
           { "typestr", type } };
}

MicrocalcReply
ReplyImage(const Mammogram & image)
{
  const auto spacing = image.image->GetSpacing();
  return Reply({ { "array", ArrayOf(*image.image, "=f4") },
                 { "spacing", image.spacingRule.empty() ? Json() : Json{ spacing[0], spacing[1] } },
                 { "side", image.side },
                 { "view", image.view },
                 { "note", image.note } },
               image);
}

MicrocalcReply
NewImageOf(const Call & call)
{
  using Triple = std::array<double, 3>;
  const auto [size, spacing, origin, direction] =
    Json::parse(call.words[0]).get<std::tuple<std::array<std::uint64_t, 2>, Triple, Triple, std::array<double, 9>>>();
  Mammogram mammogram;
  mammogram.image = NewImage(size[0], size[1]);
  mammogram.image->SetSpacing(spacing.data());
  mammogram.image->SetOrigin(origin.data());
  mammogram.image->SetDirection(Image::DirectionType(Image::DirectionType::InternalMatrixType(direction.data())));
  if (!call.words[1].empty())
  {
    itk::EncapsulateMetaData(mammogram.image->GetMetaDataDictionary(), CalcificationsKey, call.words[1]);
  }
  return ReplyImage(mammogram);
}

MicrocalcReply
ReadImage(const Call & call)
{
  const ReadOptions options = ReadOptionsOf(call.settings, call.Flag(1));
  return ReplyImage(call.Flag(2) ? ReadBinaryImage(call.words[0], options).source
                                 : ReadMammogram(call.words[0], options));
}

MicrocalcReply
AdoptImage(const Call & call)
{
  Mammogram adopted = ImportImage(call.Object<Mammogram>(0).image, ReadOptionsOf(call.settings, call.Flag(0)));
  adopted.note = adopted.note.empty() ? call.words[1] : adopted.note;
  return ReplyImage(adopted);
}

MicrocalcReply
ParseRegion(const Call & call)
{
  PlacedMask placed;
  placed.segments = { RoiShape(ParseRoi(call.words[0]), call.Object<Mammogram>(0), &placed.note) };
  return Reply({}, placed);
}

SegmentationSettings
StageSettings(const NamedStage & stage, const Call & call)
{
  return cli::ParseSegmentation(ArgumentsOf(call.settings, cli::SegmentationOptions(stage.settings)));
}

MicrocalcReply
DescribeStage(const Call & call)
{
  const NamedStage & stage = StageNamed(call.words[0]);
  return Reply({ stage.needsSpacing(StageSettings(stage, call)), stage.binaryInput });
}

MicrocalcReply
RunStage(const Call & call)
{
  const NamedStage & stage = StageNamed(call.words[0]);
  const auto &       input = call.Object<Mammogram>(0);
  const StageOutput  output = stage.run({ *input.image,
                                          StageSettings(stage, call),
                                          RoiIn(call.Optional<PlacedMask>(1), input),
                                          cli::Arguments{ {}, call.settings, {} }.Jobs() });
  if (!stage.binaryOutput)
  {
    return Reply({ { "array", ArrayOf(*std::get<Image::Pointer>(output), "=f4") } }, output);
  }
  Mask &      mask = *std::get<Mask::Pointer>(output);
  std::string listed;
  itk::ExposeMetaData(mask.GetMetaDataDictionary(), CalcificationsKey, listed);
  return Reply({ { "array", ArrayOf(mask, "|u1") }, { "listed", listed } }, output);
}

MicrocalcReply
AnalyzeView(const Call & call)
{
  const auto &    mammogram = call.Object<Mammogram>(0);
  const auto      roi = call.Optional<PlacedMask>(1);
  const auto      mask = call.Optional<PlacedMask>(2);
  AnalysisOptions options = cli::ParseAnalysis(ArgumentsOf(call.settings, cli::AnalysisArguments()));
  options.roi = RoiIn(roi, mammogram);
  options.segments = mask ? mask->segments : std::vector<RunLengthMask>();
  if (const auto candidates = call.Optional<Mammogram>(3))
  {
    candidates->image->SetSpacing(mammogram.image->GetSpacing());
    options.candidates = candidates->image;
  }
  Outcome outcome{ mammogram, options, {} };
  for (const auto & region : { roi, mask })
  {
    AddSentence(outcome.mammogram.note, region ? region->note : "");
  }
  NamingFile(call.words[0], [&] { outcome.run.Add(call.words[0], outcome.mammogram, options); });

  Json       facts{ { "json", FormatResult(outcome.run.cases.front(), outcome.Result(), options) },
                    { "breast", Json::array() } };
  const auto add = [&](const char * name, const Table & table) {
    Json & rows = facts[name] = Json::array({ table.columns });
    std::transform(
      table.rows.begin(), table.rows.end(), std::back_inserter(rows), [](auto & row) { return row.cells; });
  };
  add("clusters", outcome.run.Tabulate(ClustersTable));
  add("calcifications", outcome.run.Tabulate(CalcificationsTable));
  add("inventory", outcome.run.Tabulate(InventoryTable));
  for (const Run & run : outcome.Result().analysis.breast)
  {
    facts["breast"].push_back({ run.y, run.begin, run.end });
  }
  return Reply(facts, std::move(outcome));
}

MicrocalcReply
SaveCrops(const Call & call)
{
  const auto & outcome = call.Object<Outcome>(0);
  WriteCrops(call.words[0], outcome.mammogram, outcome.Result().analysis);
  return Reply({});
}

MicrocalcReply
DrawOutcome(const Call & call)
{
  const auto & outcome = call.Object<Outcome>(0);
  return ReplyBytes(DrawAnalysis(outcome.mammogram, outcome.Result().analysis, outcome.run.cases.front().name).Png());
}

MicrocalcReply
StartUp(const Call &)
{
  // ITK's default pool would not survive the fork of a multiprocessing worker.
  itk::MultiThreaderBase::SetGlobalDefaultThreader(itk::MultiThreaderBase::ThreaderEnum::Platform);
  return Reply({ MICROCALC_VERSION, ResearchNotice });
}

MicrocalcReply
Answer(const std::string & function, const Call & call)
{
  static const std::map<std::string, MicrocalcReply (*)(const Call &)> functions{
    { "start", StartUp },
    { "feature_names",
      [](const Call & it) { return Reply(FeatureNames(it.Flag(0) ? FeatureSet::Paper : FeatureSet::Full)); } },
    { "new_image", NewImageOf },
    { "read", ReadImage },
    { "adopt", AdoptImage },
    { "read_candidates",
      [](const Call & it) { return ReplyImage(AsMammogram(*ReadCandidates(it.words[0], it.Object<Mammogram>(0)))); } },
    { "parse_roi", ParseRegion },
    { "read_mask", [](const Call & it) { return Reply({}, ReadMask(it.words[0], it.Object<Mammogram>(0))); } },
    { "place_mask",
      [](const Call & it) {
        return Reply(
          {}, PlaceMask({ { it.Object<Mammogram>(0).image }, it.Flag(0), false, "mask" }, it.Object<Mammogram>(1)));
      } },
    { "describe_stage", DescribeStage },
    { "run_stage", RunStage },
    { "analyze", AnalyzeView },
    { "save_crops", SaveCrops },
    { "draw", DrawOutcome }
  };
  try
  {
    return functions.at(function)(call);
  }
  catch (const NotAMammogram & error)
  {
    return { "NotAMammogram", nullptr, 0, error.what() };
  }
  catch (const Error & error)
  {
    return { "Error", nullptr, 0, error.what() };
  }
  catch (const cli::UsageError & error)
  {
    return { "UsageError", nullptr, 0, error.what() };
  }
  catch (const std::bad_alloc & error)
  {
    return { "MemoryError", nullptr, 0, error.what() };
  }
  catch (const std::exception & error)
  {
    return { "RuntimeError", nullptr, 0, error.what() };
  }
}
} // namespace
} // namespace microcalc::python

/** The words, and the settings' names and values in turn, each end with a null. */
extern "C" MICROCALC_PROGRAMS_EXPORT MicrocalcReply *
microcalc_call(const char *             function,
               MicrocalcReply * const * objects,
               const char * const *     words,
               const char * const *     settings)
{
  microcalc::python::Call call{ objects, {}, {} };
  for (; *words != nullptr; ++words)
  {
    call.words.emplace_back(*words);
  }
  for (; *settings != nullptr; settings += 2)
  {
    call.settings[settings[0]] = settings[1];
  }
  auto * reply = new MicrocalcReply(microcalc::python::Answer(function, call));
  reply->text = reply->bytes.data();
  reply->size = reply->bytes.size();
  return reply;
}

extern "C" MICROCALC_PROGRAMS_EXPORT void
microcalc_free(MicrocalcReply * reply)
{
  delete reply;
}
