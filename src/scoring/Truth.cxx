#include "scoring/Truth.h"

#include "microcalc/Dice.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <map>

namespace microcalc
{
namespace
{
namespace fs = std::filesystem;

/** How many names at the ends of two paths agree, if all of one's do; otherwise 0. */
std::size_t
SharedEnding(const fs::path & a, const fs::path & b)
{
  const auto namesFromEnd = [](const fs::path & path) {
    std::vector<fs::path> names;
    for (const fs::path & name : path.lexically_normal())
    {
      if (name != "..")
      {
        names.insert(names.begin(), name);
      }
    }
    return names;
  };
  const auto        first = namesFromEnd(a);
  const auto        second = namesFromEnd(b);
  const std::size_t shared = std::min(first.size(), second.size());
  return std::equal(first.begin(), first.begin() + shared, second.begin()) ? shared : 0;
}

/** How surely a case's image is a truth row's. 0 is not at all. */
std::size_t
Likeness(const ManifestRow & given, const ManifestRow & truth)
{
  const fs::path path = given.ImagePath();
  if (Identity(path) == Identity(truth.ImagePath()))
  {
    return SIZE_MAX;
  }
  return std::max(SharedEnding(path, fs::absolute(truth.ImagePath())),
                  SharedEnding(path, ResolvePath({}, truth.image)));
}

std::vector<JudgedImage>
GroupByImage(const std::vector<ManifestRow> & truth)
{
  std::vector<JudgedImage>        images;
  std::map<fs::path, std::size_t> places;
  for (const ManifestRow & row : truth)
  {
    CheckLabel(row.label, row.where);
    const std::size_t place = places.emplace(Identity(row.ImagePath()), places.size()).first->second;
    images.resize(places.size());
    images[place].truth.push_back(row);
  }
  return images;
}

void
NumberPatients(std::vector<JudgedImage> & images)
{
  std::map<std::pair<std::string, std::size_t>, std::size_t> numbers;
  for (std::size_t index = 0; index < images.size(); ++index)
  {
    JudgedImage & image = images[index];
    std::string   name = image.truth.front().patient;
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
JudgedImage::Label() const
{
  std::string label;
  for (const ManifestRow & row : truth)
  {
    label = WorseLabel(label, row.label);
  }
  if (std::any_of(truth.begin(), truth.end(), IsLocated))
  {
    return label == "normal" ? "" : label;
  }
  return label.empty() ? "normal" : label;
}

const SavedCase *
JudgedImage::Searched() const
{
  const auto found = std::find_if(
    cases.begin(), cases.end(), [](const SavedCase * item) { return item->status == Status::Ok && !item->marked; });
  return found == cases.end() ? nullptr : *found;
}

const ManifestRow *
JudgedImage::RowOf(const SavedCase & item) const
{
  std::vector<const ManifestRow *> rows;
  std::transform(truth.begin(), truth.end(), std::back_inserter(rows), [](const ManifestRow & row) { return &row; });
  for (const auto column : { &ManifestRow::roi, &ManifestRow::lesion })
  {
    const auto differs = [&](const ManifestRow * row) { return row->*column != item.row.*column; };
    if (!std::all_of(rows.begin(), rows.end(), differs))
    {
      rows.erase(std::remove_if(rows.begin(), rows.end(), differs), rows.end());
    }
  }
  const auto likeFirst = [&](const ManifestRow * row) {
    return row->roi == rows[0]->roi && row->label == rows[0]->label;
  };
  return std::all_of(rows.begin(), rows.end(), likeFirst) ? rows.front() : nullptr;
}

std::vector<JudgedImage>
MatchTruth(const std::vector<SavedCase> & cases, const std::vector<ManifestRow> & truth)
{
  std::vector<JudgedImage>                       images = GroupByImage(truth);
  std::map<fs::path, std::vector<JudgedImage *>> byFileName;
  std::map<std::string, JudgedImage *>           byCell;
  for (JudgedImage & image : images)
  {
    byFileName[image.truth.front().ImagePath().filename()].push_back(&image);
    byCell[image.truth.front().image] = &image;
  }
  for (const SavedCase & item : cases)
  {
    if (item.status == Status::Skipped)
    {
      continue;
    }
    if (const auto same = byCell.find(item.row.image); same != byCell.end())
    {
      same->second->cases.push_back(&item);
      continue;
    }
    std::multimap<std::size_t, JudgedImage *, std::greater<>> fits;
    for (JudgedImage * image : byFileName[item.row.ImagePath().filename()])
    {
      fits.emplace(Likeness(item.row, image->truth.front()), image);
    }
    fits.erase(0);
    if (!fits.empty() && fits.count(fits.begin()->first) > 1)
    {
      throw Error(fits.begin()->second->truth.front().where + ": this image and another both fit the path " +
                  Cite(item.row.image) + ". Run analyze on the truth manifest itself.");
    }
    if (!fits.empty())
    {
      fits.begin()->second->cases.push_back(&item);
    }
  }
  if (std::all_of(images.begin(), images.end(), [](const JudgedImage & image) { return image.cases.empty(); }))
  {
    throw Error(truth.front().where + ": neither " + Cite(truth.front().image) +
                " nor any other image of the truth is among the results. Check that the two belong together.");
  }
  NumberPatients(images);
  return images;
}

bool
IsLocated(const ManifestRow & row)
{
  return row.label != "normal" && !(row.roi.empty() && row.mask.empty());
}

Shape
LesionShape(const ManifestRow & row, const CaseResult & result)
{
  auto grid = Image::New();
  grid->SetRegions(Image::SizeType{ { itk::SizeValueType(result.width), itk::SizeValueType(result.height), 1 } });
  try
  {
    const Shape shape = RoiShape(ParseRoi(row.roi.empty() ? row.mask : row.roi, row.folder), *grid);
    return row.roi.empty() ? FilledHull(shape) : shape;
  }
  catch (const Error & error)
  {
    throw Error(row.where + ": " + error.what());
  }
}
} // namespace microcalc
