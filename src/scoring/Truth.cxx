#include "scoring/Truth.h"

#include "io/Inspection.h"
#include "microcalc/Dice.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "table/Vocabulary.h"

#include <map>
#include <set>

namespace microcalc
{
namespace
{
namespace fs = std::filesystem;

/** The endings of a path: its last name, its last two, and so on up to the whole of it. */
std::vector<std::string>
EndingsOf(const fs::path & path)
{
  std::vector<std::string> endings;
  const fs::path           normal = path.lexically_normal();
  for (auto name = normal.end(); name != normal.begin() && *--name != "..";)
  {
    endings.push_back(name->string() + '\n' + (endings.empty() ? "" : endings.back()));
  }
  return endings;
}

/** Finds a case's image in the truth: the same file, or else the longest path that ends the other or is ended by it. */
class TruthIndex
{
public:
  explicit TruthIndex(std::vector<ImageWithTruth> & images)
  {
    for (ImageWithTruth & image : images)
    {
      const ManifestRow & row = image.truth.front();
      m_ByCell[row.image] = &image;
      m_ByIdentity[Identity(row.ImagePath()).string()] = &image;
      for (const fs::path & path : { fs::absolute(row.ImagePath()), ResolvePath({}, row.image) })
      {
        const std::vector<std::string> endings = EndingsOf(path);
        for (const std::string & ending : endings)
        {
          m_ByEnding[ending].insert(&image);
        }
        m_ByWhole[endings.empty() ? "" : endings.back()].insert(&image);
      }
    }
  }

  /** Null if none fits. Throws Error if two fit equally well. */
  ImageWithTruth *
  Find(const ManifestRow & given) const
  {
    if (const auto same = m_ByCell.find(given.image); same != m_ByCell.end())
    {
      return same->second;
    }
    if (const auto same = m_ByIdentity.find(Identity(given.ImagePath()).string()); same != m_ByIdentity.end())
    {
      return same->second;
    }
    const std::vector<std::string> endings = EndingsOf(given.ImagePath());
    for (auto ending = endings.rbegin(); ending != endings.rend(); ++ending)
    {
      const auto & paths = ending == endings.rbegin() ? m_ByEnding : m_ByWhole;
      if (const auto fits = paths.find(*ending); fits != paths.end())
      {
        ImageWithTruth * image = *fits->second.begin();
        if (fits->second.size() > 1)
        {
          throw Error(image->truth.front().where + ": this image and another both fit the path " + Cite(given.image) +
                      ". Run analyze on the truth manifest itself.");
        }
        return image;
      }
    }
    return nullptr;
  }

private:
  std::map<std::string, ImageWithTruth *>           m_ByCell;
  std::map<std::string, ImageWithTruth *>           m_ByIdentity;
  std::map<std::string, std::set<ImageWithTruth *>> m_ByEnding;
  std::map<std::string, std::set<ImageWithTruth *>> m_ByWhole;
};

std::vector<ImageWithTruth>
GroupByImage(const std::vector<ManifestRow> & truth)
{
  std::vector<ImageWithTruth>     images;
  std::map<fs::path, std::size_t> places;
  for (const ManifestRow & row : truth)
  {
    if (const std::string unknown = DescribeUnknownCell(row); !unknown.empty())
    {
      throw Error(row.where + ": " + unknown);
    }
    const std::size_t place = places.emplace(Identity(row.ImagePath()), places.size()).first->second;
    images.resize(places.size());
    images[place].truth.push_back(row);
  }
  return images;
}

void
NumberPatients(std::vector<ImageWithTruth> & images)
{
  std::map<std::pair<std::string, std::size_t>, std::size_t> numbers;
  for (std::size_t index = 0; index < images.size(); ++index)
  {
    ImageWithTruth & image = images[index];
    std::string      name = image.truth.front().patient;
    name = name.empty() && !image.cases.empty() ? image.cases.front()->row.patient : name;
    image.patient = numbers.try_emplace({ name, name.empty() ? index : 0 }, numbers.size()).first->second;
  }
}
} // namespace

void
CheckLabel(const std::string & label, const std::string & where)
{
  if (!IsKnownLabel(label))
  {
    throw Error(where + ": the label " + Cite(label) + " is not normal, benign or malignant. Correct it.");
  }
}

std::string
ImageWithTruth::Label() const
{
  std::string label;
  for (const ManifestRow & row : truth)
  {
    label = WorseLabel(label, row.label);
  }
  // One row with no truth leaves the whole image in doubt.
  const auto isNormal = [](const ManifestRow & row) { return row.label == "normal"; };
  return label == "normal" && !std::ranges::all_of(truth, isNormal) ? "" : label;
}

const SavedCase *
ImageWithTruth::Searched() const
{
  const auto found =
    std::ranges::find_if(cases, [](const SavedCase * item) { return item->status == Status::Ok && !item->marked; });
  return found == cases.end() ? nullptr : *found;
}

const ManifestRow *
ImageWithTruth::RowOf(const SavedCase & item) const
{
  std::vector<const ManifestRow *> rows;
  std::transform(truth.begin(), truth.end(), std::back_inserter(rows), [](const ManifestRow & row) { return &row; });
  for (const auto column : { &ManifestRow::roi, &ManifestRow::lesion, &ManifestRow::mask })
  {
    const auto differs = [&](const ManifestRow * row) { return row->*column != item.row.*column; };
    if (!std::ranges::all_of(rows, differs))
    {
      std::erase_if(rows, differs);
    }
  }
  const auto likeFirst = [&](const ManifestRow * row) {
    return row->roi == rows[0]->roi && row->label == rows[0]->label;
  };
  return std::ranges::all_of(rows, likeFirst) ? rows.front() : nullptr;
}

std::optional<std::string>
ImageWithTruth::Cell(const ManifestRow & row, const std::string & column) const
{
  auto cells = row.passedThrough;
  cells.insert(cells.end(),
               { { "patient", row.patient }, { "study", row.study }, { "side", row.side }, { "view", row.view } });
  if (!cases.empty())
  {
    cells.insert(cells.end(), cases.front()->row.passedThrough.begin(), cases.front()->row.passedThrough.end());
  }
  // A manifest's own column is also in cases.csv, but from only one of the image's rows.
  const bool                 fromHeader = IsOneOf(FoldName(column), { "patient", "study", "side", "view" });
  std::optional<std::string> found;
  for (const auto & [name, cell] : cells)
  {
    found = FoldName(name) == FoldName(column) && (!found || (found->empty() && fromHeader)) ? cell : found;
  }
  return found;
}

std::vector<ManifestRow>
ReadTruth(const fs::path & path)
{
  std::vector<ManifestRow> truth = ReadManifest(path);
  if (std::ranges::none_of(truth, [](const ManifestRow & row) { return !row.label.empty() || IsLocated(row); }))
  {
    throw Error(path.string() + ": holds no truth (it has " + ListBriefly(ReadTable(path, KnownColumnNames()).columns) +
                "). Give each row a label of normal, benign or malignant, and each lesion an roi.");
  }
  return truth;
}

std::vector<ImageWithTruth>
MatchTruth(const std::vector<SavedCase> & cases, const std::vector<ManifestRow> & truth)
{
  std::vector<ImageWithTruth> images = GroupByImage(truth);
  const TruthIndex            index(images);
  for (const SavedCase & item : cases)
  {
    if (ImageWithTruth * image = item.status == Status::Skipped ? nullptr : index.Find(item.row))
    {
      image->cases.push_back(&item);
    }
  }
  if (std::ranges::all_of(images, [](const ImageWithTruth & image) { return image.cases.empty(); }))
  {
    throw Error(truth.front().where + ": neither " + Cite(truth.front().image) +
                " nor any other image of the truth is among the results. Check that the two belong together.");
  }
  NumberPatients(images);
  return images;
}

std::pair<std::vector<ManifestRow>, std::vector<std::optional<std::size_t>>>
PlacesInTruth(const std::vector<ManifestRow> & rows, const std::vector<ManifestRow> & truth)
{
  std::vector<ImageWithTruth>             images = GroupByImage(truth);
  const TruthIndex                        index(images);
  std::vector<std::optional<std::size_t>> places;
  for (const ManifestRow & row : rows)
  {
    const ImageWithTruth * image = index.Find(row);
    places.push_back(image == nullptr ? std::nullopt : std::optional<std::size_t>(image - images.data()));
  }
  std::vector<ManifestRow> firsts(images.size());
  std::transform(images.begin(), images.end(), firsts.begin(), [](auto & image) { return image.truth.front(); });
  return { firsts, places };
}

bool
IsLocated(const ManifestRow & row)
{
  return row.label != "normal" && !(row.roi.empty() && row.mask.empty());
}

RunLengthMask
LesionShape(const ManifestRow & row, const CaseResult & result)
{
  try
  {
    const Roi       roi = ParseRoi(row.roi.empty() ? row.mask : row.roi, row.folder);
    const Mammogram grid =
      ReadGrid(roi.kind == Roi::Kind::MaskFile ? row.ImagePath() : "", result.width, result.height, result.spacing);
    const RunLengthMask shape = RoiShape(roi, grid);
    return row.roi.empty() ? FilledHull(shape) : shape;
  }
  catch (const Error & error)
  {
    throw Error(row.where + ": " + error.what());
  }
}
} // namespace microcalc
