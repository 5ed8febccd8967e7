#include "datasets/Import.h"
#include "io/Formats.h"
#include "microcalc/Reading.h"
#include "support/Files.h"
#include "support/Text.h"

#include <iterator>
#include <sstream>

namespace microcalc
{
namespace
{
/** The words of a line of Info.txt: image, tissue, abnormality, severity, x, y and radius. */
using MiasLine = std::vector<std::string>;

/** An image's further lines may leave out its name and tissue, and what else they share with the line above. */
MiasLine
Completed(MiasLine words, const MiasLine & above)
{
  const auto lacks = [&](std::size_t field) {
    const std::string & word = words[field];
    return field == 0   ? !Lower(word).starts_with("mdb")
           : field == 1 ? !IsOneOf(word, { "F", "G", "D" })
           : field == 2 ? IsOneOf(word, { "B", "M" }) || ParseNumber(word)
                        : ParseNumber(word).has_value();
  };
  for (std::size_t field = 0; field < 4 && field < words.size(); ++field)
  {
    if (field > 0 && Lower(words[0]) != Lower(above[0]))
    {
      break;
    }
    if (lacks(field))
    {
      words.insert(words.begin() + field, above[field]);
    }
  }
  return words;
}

std::map<std::string, std::vector<MiasLine>>
ReadMiasInfo(const std::filesystem::path & path, Imported & imported)
{
  std::map<std::string, std::vector<MiasLine>> byImage;
  const std::string                            bytes = ReadBytes(path, MaxTableBytes);
  MiasLine                                     above;
  for (std::string_view rest = bytes; !rest.empty();)
  {
    const std::string  line(Trim(TakeLine(rest)));
    const std::size_t  name = Lower(line).find("mdb");
    std::istringstream stream(line.substr(name == std::string::npos ? 0 : name));
    MiasLine           words(std::istream_iterator<std::string>{ stream }, {});
    if (words.empty() || (name == std::string::npos && above.empty()))
    {
      continue;
    }
    words = above.empty() ? words : Completed(words, above);
    const bool normal = words.size() > 2 && words[2] == "NORM";
    const bool graded = words.size() > 3 && IsOneOf(words[3], { "B", "M" });
    if (!(normal || graded) || !ParseNumber(words[0].substr(3, 3)))
    {
      // Prose follows the list.
      if (name != std::string::npos || line.contains("CALC"))
      {
        imported.List("not understood", line, path.string());
      }
      above.clear();
      continue;
    }
    words.resize(7);
    above = byImage[Lower(words[0])].emplace_back(words);
  }
  return byImage;
}

void
AddMiasImage(const std::filesystem::path & file,
             const std::vector<MiasLine> & lines,
             const ImportOptions &         options,
             Imported &                    imported)
{
  const auto size = ReadMammogram(file, AnySpacing).image->GetBufferedRegion().GetSize();
  const bool mini = size[0] == 1024 && size[1] == 1024;
  const auto name = Lower(lines[0][0]);
  // The originals have longer names, such as mdb209ll, and their own list of coordinates.
  if (!options.spacingMm && !mini && !(name.size() > 6 && std::max(size[0], size[1]) >= 4000))
  {
    imported.List("unknown pixel size", file.string(), "mini-MIAS is 1024 x 1024; for a resized copy, give --spacing");
    return;
  }
  const int number = static_cast<int>(ParseNumber(name.substr(3, 3)).value_or(0));
  for (std::size_t i = 0; i < lines.size(); ++i)
  {
    const MiasLine & line = lines[i];
    const bool       normal = line[2] == "NORM";
    const auto       x = ParseNumber(line[4]);
    const auto       y = ParseNumber(line[5]);
    const auto       radius = ParseNumber(line[6]);
    std::string      roi;
    std::string      note;
    if (!normal && line[2] != "CALC")
    {
      imported.List("not a calcification", name, line[2]);
      continue;
    }
    if (mini && (number == 212 || number == 214))
    {
      note = "its published circle lies off the breast";
    }
    else if (x && y && radius)
    {
      // MIAS counts y from the bottom.
      roi = "circle:" + JoinWords({ FormatNumber(x), FormatNumber(size[1] - 1 - *y), FormatNumber(radius) }, ",");
    }
    else if (!normal)
    {
      note = "diffuse calcifications, with no coordinates";
    }
    if (!note.empty())
    {
      imported.List("in the manifest with no ROI", name, note);
    }
    imported.manifest.Add({ options.Relative(file),
                            roi,
                            FormatNumber(options.spacingMm.value_or(mini ? 0.2 : 0.05)),
                            normal ? "normal" : (line[3] == "M" ? "malignant" : "benign"),
                            "mias-" + std::to_string((number + 1) / 2),
                            normal ? "" : name + "_" + std::to_string(i + 1),
                            "MLO",
                            line[1],
                            note });
  }
}
} // namespace

Imported
ImportMias(const ImportOptions & options)
{
  Imported imported;
  imported.manifest = Table({ "image", "roi", "spacing", "label", "patient", "lesion", "view", "tissue", "note" });
  std::map<std::string, std::filesystem::path> images;
  for (const std::filesystem::path & file : DownloadedFiles(options.download))
  {
    if (Lower(file.filename().string()) == "info.txt")
    {
      imported.lists.push_back(file.string());
    }
    else if (FormatNamedBy(file) != nullptr && !images.emplace(Lower(file.stem().string()), file).second)
    {
      imported.List("a second copy", file.string());
    }
  }
  if (imported.lists.empty())
  {
    throw Error(options.download.string() + ": holds no Info.txt. Put the data set's list of images there.");
  }

  const auto  byImage = ReadMiasInfo(imported.lists[0], imported);
  std::size_t done = 0;
  for (const auto & [name, lines] : byImage)
  {
    options.progress(static_cast<double>(done++) / static_cast<double>(byImage.size()));
    const auto image = images.extract(name);
    if (image.empty())
    {
      imported.List("not downloaded", name);
      continue;
    }
    try
    {
      AddMiasImage(image.mapped(), lines, options, imported);
    }
    catch (const Error & error)
    {
      imported.ListDamaged(name, error.what());
    }
  }
  for (const auto & entry : images)
  {
    imported.List("not in Info.txt", entry.second.string());
  }
  return imported;
}
} // namespace microcalc
