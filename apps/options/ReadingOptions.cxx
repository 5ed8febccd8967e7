#include "options/ReadingOptions.h"

namespace microcalc::cli
{
Options
SpacingOptions()
{
  return { { "spacing", "MM[,MM]", "pixel size in millimetres (x, y), for files that state none" },
           { "override-spacing", "", "use --spacing even for files that state their own" } };
}

ReadOptions
ParseReadOptions(const Arguments & arguments)
{
  ReadOptions options;
  options.overrideSpacing = arguments.Has("override-spacing");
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
