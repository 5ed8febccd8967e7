// The compiled part of the Python package. Pixels cross by the buffer protocol, which unlike pybind11/numpy.h does not
// depend on NumPy's version.
#include "export/Crops.h"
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

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace
{
namespace py = pybind11;
using namespace microcalc;
using Settings = std::map<std::string, std::string>;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

template <typename TImage>
py::buffer_info
BufferOf(TImage & image)
{
  const auto view = ViewOf(image);
  const auto bytes = static_cast<py::ssize_t>(sizeof(*view.data));
  return { view.data, std::vector<py::ssize_t>{ view.height, view.width }, std::vector{ view.stride * bytes, bytes } };
}

/** Python's keywords are the command line's options, and are checked by the same table. */
cli::Arguments
ArgumentsOf(const Settings & settings, const cli::Options & accepted)
{
  const cli::Options options =
    cli::Join({ accepted, { { "spacing", "", "" }, { "jobs", "", "" }, cli::PolarityOption() } });
  for (const auto & setting : settings)
  {
    const auto option =
      std::find_if(options.begin(), options.end(), [&](auto & it) { return it.name == setting.first; });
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

/** A mask on an image's grid. */
struct Region
{
  PlacedMask    placed;
  Mask::Pointer pixels{}; ///< Of a stage's output.
};

Mask::Pointer
RoiIn(const std::optional<Region> & region, const Mammogram & image)
{
  return region ? MaskOf(region->placed.Region(), *image.image) : nullptr;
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

auto
ColumnsAndRows(const Table & table)
{
  std::vector<std::vector<std::string>> rows{ table.columns };
  std::transform(table.rows.begin(), table.rows.end(), std::back_inserter(rows), [](auto & row) { return row.cells; });
  return rows;
}

void
BindImages(py::module_ & module)
{
  py::class_<Mammogram>(module, "Image", py::buffer_protocol())
    .def(py::init([](std::uint64_t                 width,
                     std::uint64_t                 height,
                     const std::array<double, 3> & spacing,
                     const std::array<double, 3> & origin,
                     const std::array<double, 9> & direction) {
      Mammogram mammogram;
      mammogram.image = NewImage(width, height);
      mammogram.image->SetSpacing(spacing.data());
      mammogram.image->SetOrigin(origin.data());
      mammogram.image->SetDirection(Image::DirectionType(Image::DirectionType::InternalMatrixType(direction.data())));
      return mammogram;
    }))
    .def_buffer([](Mammogram & self) { return BufferOf(*self.image); })
    .def_property_readonly("spacing",
                           [](const Mammogram & self) {
                             const auto spacing = self.image->GetSpacing();
                             return self.spacingRule.empty() ? std::nullopt
                                                             : std::optional(std::pair(spacing[0], spacing[1]));
                           })
    .def_readwrite("note", &Mammogram::note)
    .def("set_listed",
         [](Mammogram & self, const std::string & listed) {
           itk::EncapsulateMetaData(self.image->GetMetaDataDictionary(), CalcificationsKey, listed);
         })
    .def_readonly("side", &Mammogram::side)
    .def_readonly("view", &Mammogram::view);
  py::class_<Region>(module, "Region", py::buffer_protocol())
    .def(py::init([](const Mammogram & like, const std::string & roi) {
           Region region;
           region.placed.segments = { RoiShape(ParseRoi(roi), like, &region.placed.note) };
           return region;
         }),
         WithoutGil())
    .def_property_readonly("listed",
                           [](const Region & self) {
                             std::string listed;
                             itk::ExposeMetaData(self.pixels->GetMetaDataDictionary(), CalcificationsKey, listed);
                             return listed;
                           })
    .def_buffer([](Region & self) { return BufferOf(*self.pixels); });

  module.def(
    "read",
    [](const std::string & path, const Settings & settings, bool needsSpacing, bool binary) {
      const ReadOptions options = ReadOptionsOf(settings, needsSpacing);
      return binary ? ReadBinaryImage(path, options).source : ReadMammogram(path, options);
    },
    WithoutGil());
  module.def(
    "read_mask",
    [](const std::string & path, const Mammogram & like) { return Region{ ReadMask(path, like) }; },
    WithoutGil());
  module.def(
    "place_mask",
    [](const Mammogram & mask, bool hasGeometry, const Mammogram & like) {
      return Region{ PlaceMask({ { mask.image }, hasGeometry, false, "mask" }, like) };
    },
    WithoutGil());
  module.def(
    "read_candidates",
    [](const std::string & path, const Mammogram & like) { return AsMammogram(*ReadCandidates(path, like)); },
    WithoutGil());
  module.def(
    "adopt",
    [](const Mammogram & filled, const Settings & settings, bool needsSpacing) {
      return ImportImage(filled.image, ReadOptionsOf(settings, needsSpacing));
    },
    WithoutGil());
}

void
BindSteps(py::module_ & module)
{
  const auto parse = [](const NamedStage & stage, const Settings & settings) {
    return cli::ParseSegmentation(ArgumentsOf(settings, cli::SegmentationOptions(stage.settings)));
  };
  py::class_<NamedStage>(module, "Step")
    .def(py::init([](const std::string & name) { return StageNamed(name); }))
    .def_readonly("binary_input", &NamedStage::binaryInput)
    .def(
      "needs_spacing",
      [=](const NamedStage & stage, const Settings & settings) { return stage.needsSpacing(parse(stage, settings)); })
    .def(
      "run",
      [=](const NamedStage &            stage,
          const Mammogram &             input,
          const std::optional<Region> & roi,
          const Settings &              settings) -> std::variant<Mammogram, Region> {
        const StageOutput output = stage.run(
          { *input.image, parse(stage, settings), RoiIn(roi, input), cli::Arguments{ {}, settings, {} }.Jobs() });
        if (stage.binaryOutput)
        {
          return Region{ {}, std::get<Mask::Pointer>(output) };
        }
        Mammogram intensities = input;
        intensities.image = std::get<Image::Pointer>(output);
        return intensities;
      },
      WithoutGil());
}

void
BindAnalysis(py::module_ & module)
{
  py::class_<Outcome>(module, "Outcome")
    .def(py::init([](const Mammogram &                mammogram,
                     const std::string &              name,
                     const std::optional<Region> &    roi,
                     const std::optional<Region> &    mask,
                     const std::optional<Mammogram> & candidates,
                     const Settings &                 settings) {
           AnalysisOptions options = cli::ParseAnalysis(ArgumentsOf(settings, cli::AnalysisArguments()));
           options.roi = RoiIn(roi, mammogram);
           options.segments = mask ? mask->placed.segments : std::vector<RunLengthMask>();
           if (candidates)
           {
             candidates->image->SetSpacing(mammogram.image->GetSpacing());
             options.candidates = candidates->image;
           }
           Outcome outcome{ mammogram, options, {} };
           for (const auto & region : { roi, mask })
           {
             AddSentence(outcome.mammogram.note, region ? region->placed.note : "");
           }
           NamingFile(name, [&] { outcome.run.Add(name, outcome.mammogram, options); });
           return outcome;
         }),
         WithoutGil())
    .def("json", [](const Outcome & self) { return FormatResult(self.run.cases.front(), self.Result(), self.options); })
    .def("clusters", [](const Outcome & self) { return ColumnsAndRows(self.run.Tabulate(ClustersTable)); })
    .def("calcifications", [](const Outcome & self) { return ColumnsAndRows(self.run.Tabulate(CalcificationsTable)); })
    .def("inventory", [](const Outcome & self) { return ColumnsAndRows(self.run.Tabulate(InventoryTable)); })
    .def("save_crops",
         [](const Outcome & self, const std::string & folder) {
           WriteCrops(folder, self.mammogram, self.Result().analysis);
         })
    .def("breast",
         [](const Outcome & self) {
           std::vector<std::array<int, 3>> runs;
           for (const Run & run : self.Result().analysis.breast)
           {
             runs.push_back({ run.y, run.begin, run.end });
           }
           return runs;
         })
    .def("png", [](const Outcome & self) {
      return py::bytes(DrawAnalysis(self.mammogram, self.Result().analysis, self.run.cases.front().name).Png());
    });
}
} // namespace

PYBIND11_MODULE(_core, module)
{
  // ITK's default pool would not survive the fork of a multiprocessing worker.
  itk::MultiThreaderBase::SetGlobalDefaultThreader(itk::MultiThreaderBase::ThreaderEnum::Platform);
  module.attr("version") = MICROCALC_VERSION;
  module.attr("notice") = ResearchNotice;
  const auto & error = py::register_local_exception<Error>(module, "Error");
  py::register_local_exception<NotAMammogram>(module, "NotAMammogram", error);
  py::register_local_exception<cli::UsageError>(module, "UsageError");
  module.def("feature_names", [](bool paper) { return FeatureNames(paper ? FeatureSet::Paper : FeatureSet::Full); });
  BindImages(module);
  BindSteps(module);
  BindAnalysis(module);
}
