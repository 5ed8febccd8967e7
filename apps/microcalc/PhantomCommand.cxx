#include "Progress.h"
#include "options/Command.h"

#include "microcalc/Error.h"
#include "microcalc/Reading.h"
#include "microcalc/Table.h"
#include "simulation/Phantom.h"
#include "support/Files.h"
#include "support/Text.h"

#include <limits>

namespace microcalc::cli
{
namespace
{
namespace fs = std::filesystem;

/** Files of these names that an earlier phantom did not write are someone's data. */
void
RefuseToReplaceOthers(const fs::path & truth, const std::vector<fs::path> & images)
{
  const auto refuse = [](const fs::path & path) {
    throw Error(path.string() + ": exists and is not a phantom's. Give -o a new folder.");
  };
  if (fs::exists(truth) && !ReadBytes(truth, MaxTableBytes).contains(PhantomPatient))
  {
    refuse(truth);
  }
  for (const fs::path & image : images)
  {
    if (fs::exists(image) && !ReadHeader(image).patientId.starts_with(PhantomPatient))
    {
      refuse(image);
    }
  }
}

int
RunPhantom(const Arguments & arguments)
{
  const PhantomOptions        options{ arguments.Count("seed", 0, std::numeric_limits<unsigned>::max()),
                                       arguments.Number("spacing", 0.025, 0.25),
                                       arguments.Has("snr") ? arguments.Number("snr", 1, 100) : 0,
                                       arguments.Has("distractors"),
                                       arguments.Count("clusters", 0, 6),
                                       arguments.Has("diffuse"),
                                       arguments.Has("skin") };
  const fs::path              folder = arguments.Text("output");
  const std::vector<fs::path> images{
    folder / "RCC.dcm", folder / "LCC.dcm", folder / "RMLO.dcm", folder / "LMLO.dcm"
  };
  RefuseToReplaceOthers(folder / "truth.csv", images);

  const std::string patient = PhantomPatient + std::to_string(options.seed);
  Table             truth({ "image", "roi", "label", "patient", "lesion", "side", "view", "quadrant" });
  Progress          progress(arguments, "Simulating");
  for (int number = 0; number < PhantomViews; ++number)
  {
    const PhantomView view = SimulateView(options, number, Threads(arguments.Jobs()));
    const std::string name = images[number].filename().string();
    WriteFileAtomically(images[number], PhantomDicom(view, options, number));
    for (std::size_t index = 0; index < view.lesions.size(); ++index)
    {
      const PhantomLesion & lesion = view.lesions[index];
      const std::string     label = lesion.malignant ? "malignant" : "benign";
      const std::string     circle = JoinWords({ FormatFixed(lesion.centre.x, 0),
                                                 FormatFixed(lesion.centre.y, 0),
                                                 FormatFixed(std::ceil(lesion.radius + 1), 0) },
                                               ",");
      const std::string     id =
        JoinWords({ patient, label }, "-") + (index < 2 ? "" : "-" + std::to_string(index / 2 + 1));
      truth.Add({ name, "circle:" + circle, label, patient, id, view.side, view.view, lesion.quadrant });
    }
    if (view.lesions.empty())
    {
      truth.Add({ name, "", "normal", patient, "", view.side, view.view, "" });
    }
    progress.Update((number + 1.0) / PhantomViews);
  }
  WriteTable(folder / "truth.csv", truth);
  progress.Clear();
  arguments.Note("Wrote four views and truth.csv in " + folder.string() + ".");
  return ExitSuccess;
}

const Registration phantomRegistration(
  { "phantom",
    "",
    "Simulate a four-view DICOM study",
    "One breast has the clusters, and the other has none. truth.csv, beside the images,\n"
    "is a manifest of where they are.",
    "microcalc phantom -o study --seed 7 --distractors",
    { { "output,o", "DIR", "the folder to write" },
      { "seed", "N", "chooses the study; the same seed gives the same files", FormatNumber(PhantomOptions().seed) },
      { "spacing", "MM", "the pixel size", FormatNumber(PhantomOptions().pitch) },
      { "snr", "N", "make calcifications faint: N to 1.5 N times the quantum noise; 7 is barely visible" },
      { "clusters",
        "N",
        "how many clusters, from 0 to 6: malignant and benign by turns",
        FormatNumber(PhantomOptions().clusters) },
      { "diffuse", "", "scatter benign, round calcium through both breasts" },
      { "skin", "", "add benign groups in the skin and its folds" },
      { "distractors", "", "add coarse, lucent, single and vascular calcium, dust, a scanner line and dead pixels" } },
    RunPhantom });
} // namespace
} // namespace microcalc::cli
