#include "Stage.h"

#include "Outputs.h"
#include "io/StageStamp.h"
#include "itkMetaDataObject.h"
#include "options/ReadingOptions.h"

#include "microcalc/detail/ItkBridge.h"
#include "microcalc/Roi.h"
#include "microcalc/Table.h"
#include "preview/AnalysisPreview.h"
#include "support/Files.h"

namespace microcalc::cli
{
namespace
{
Roi
StageRoi(const Arguments & arguments)
{
  return ParseRoiOption(arguments).value_or(Roi());
}

StageView
ViewOfStage(const Arguments & arguments, const Mammogram & input, const std::string & title)
{
  StageView view{ input.path.filename().string() + ", " + title, std::nullopt };
  if (const Roi roi = StageRoi(arguments); roi.kind != Roi::Kind::Whole)
  {
    view.part = BoundingBox(RoiShape(roi, input));
  }
  return view;
}

template <typename TImage>
void
WriteStage(const Arguments & arguments, const Mammogram & input, TImage & output, const std::string & stamp)
{
  itk::EncapsulateMetaData(output.GetMetaDataDictionary(), StageStampKey, stamp);
  WriteImage(arguments.operands[1], output, input);
  if (!input.note.empty())
  {
    arguments.Note(input.path.string() + ": " + input.note);
  }
}

void
SavePreview(const Arguments & arguments, const Canvas & picture)
{
  WriteFileAtomically(arguments.Text("preview"), StampedPng(picture.Png(), PreviewStamp));
}
} // namespace

Options
StageOptions(const Options & own)
{
  return Join({ own, ReadingOptions(), { { "preview", "FILE.png", "also draw the input beside the output" } } });
}

ReadOptions
PrepareStage(const Arguments & arguments, PixelKind output, bool needsSpacing)
{
  namespace fs = std::filesystem;
  const Roi                   roi = StageRoi(arguments);
  const std::vector<fs::path> inputs{ arguments.operands[0], roi.file };
  try
  {
    for (const fs::path & input : inputs)
    {
      CheckImageOutput(arguments.operands[1], output, input);
    }
  }
  catch (const Error & error)
  {
    throw UsageError(error.what());
  }
  if (arguments.Has("preview"))
  {
    const auto     resolved = [](const fs::path & path) { return fs::weakly_canonical(fs::current_path() / path); };
    const fs::path preview = arguments.Text("preview");
    if (FoldName(preview.extension().string()) != ".png")
    {
      throw UsageError(preview.string() + ": a preview is a PNG file. End its name in .png.");
    }
    for (const fs::path & other : { inputs[0], inputs[1], fs::path(arguments.operands[1]) })
    {
      if (resolved(preview) == resolved(other))
      {
        throw UsageError(preview.string() + ": the preview would overwrite this file. Give it a name of its own.");
      }
    }
  }
  ProtectOtherImages(arguments.operands[1]);
  ProtectAllButPreviews(arguments.TextOrEmpty("preview"));
  ReadOptions options = ParseReadOptions(arguments);
  options.needsSpacing = needsSpacing;
  return options;
}

Mask::Pointer
StageMask(const Arguments & arguments, const Mammogram & input)
{
  const Roi roi = StageRoi(arguments);
  return roi.kind == Roi::Kind::Whole ? nullptr : MaskOf(RoiShape(roi, input), *input.image);
}

int
FinishStage(const Arguments & arguments, const Mammogram & input, Image & output, const std::string & title)
{
  WriteStage(arguments, input, output, GreyStamp);
  if (arguments.Has("preview"))
  {
    SavePreview(arguments, DrawStage(input, output, ViewOfStage(arguments, input, title)));
  }
  return ExitSuccess;
}

int
FinishStage(const Arguments &   arguments,
            const Mammogram &   input,
            Mask &              output,
            Method              method,
            const std::string & title,
            bool                binaryInput)
{
  WriteStage(arguments, input, output, NameOf(method));
  if (arguments.Has("preview"))
  {
    const StageView     view = ViewOfStage(arguments, input, title);
    const RunLengthMask marked = RunsOf(output);
    SavePreview(arguments, binaryInput ? DrawBinaryStage(input, marked, view) : DrawStage(input, marked, view));
  }
  return ExitSuccess;
}
} // namespace microcalc::cli
