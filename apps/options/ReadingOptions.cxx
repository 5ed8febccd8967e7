#include "options/ReadingOptions.h"

namespace microcalc::cli
{
Option
PolarityOption()
{
  return { "polarity",
           "auto|bright|dark",
           "whether calcium is bright in the file; auto follows the header, unless the air is bright",
           "auto" };
}

Options
ReadingOptions()
{
  return { { "spacing", "MM[,MM]", "pixel size in millimetres (x, y), for files that state none" },
           { "override-spacing", "", "use --spacing even for files that state their own" },
           PolarityOption() };
}

ReadOptions
ParseReadOptions(const Arguments & arguments)
{
  ReadOptions options;
  options.overrideSpacing = arguments.Has("override-spacing");
  if (arguments.Has("polarity") && arguments.Text("polarity") != "auto")
  {
    CheckChoice(PolarityOption(), arguments.Text("polarity"));
    options.polarity = arguments.Text("polarity") == "dark" ? Polarity::Dark : Polarity::Bright;
  }
  if (arguments.Has("spacing"))
  {
    try
    {
      options.spacing = ParseSpacing(arguments.Text("spacing"));
    }
    catch (const Error & error)
    {
      throw UsageError(std::string("--spacing ") + error.what());
    }
  }
  else if (options.overrideSpacing)
  {
    throw UsageError("--override-spacing needs --spacing");
  }
  return options;
}

std::optional<Roi>
ParseRoiOption(const Arguments & arguments)
{
  try
  {
    return arguments.Has("roi") ? std::optional(ParseRoi(arguments.Text("roi"))) : std::nullopt;
  }
  catch (const Error & error)
  {
    throw UsageError(std::string("--roi: ") + error.what());
  }
}
} // namespace microcalc::cli
