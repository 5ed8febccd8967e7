#include "features/FurtherFeatures.h"

#include <sstream>

namespace microcalc
{
namespace
{
using FurtherTable = std::vector<Feature<Observations>>;
using O = const Observations &;

template <typename... TParts>
std::string
Words(const TParts &... parts)
{
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

/** Adds rows to one group of the table. */
auto
RowsOf(FurtherTable & table, const char * group)
{
  return [&table, group](std::string name, std::string definition, std::function<double(O)> value) {
    table.push_back({ { std::move(name), group, std::move(definition) }, std::move(value) });
  };
}

void
AddLooks(FurtherTable & table)
{
  using namespace statistics;
  const auto add = RowsOf(table, "calcium");
  const auto summarize =
    [&](const char * name, const char * unit, std::vector<double> Appearance::* list, const char * meaning) {
      add(Words(name, "_mean", unit), Words("Mean ", name, ": ", meaning), [=](O o) { return Mean(o.calcium.*list); });
      add(Words(name, "_max", unit), Words("Greatest ", name, " of a calcification"), [=](O o) {
        return Quantile(o.calcium.*list, 1);
      });
      add(Words(name, "_variation"), Words("SD of the calcifications' ", name, ", over its mean"), [=](O o) {
        return Deviation(o.calcium.*list) / Mean(o.calcium.*list);
      });
    };
  summarize("length", "_mm", &Appearance::lengths, "a calcification's major axis");
  summarize("width", "_mm", &Appearance::widths, "a calcification's minor axis");
  summarize("height", "", &Appearance::heights, "a calcification's top, in units of the finest noise");
  summarize("salience", "", &Appearance::saliences, "a calcification's top, in units of the coarsest noise");
  summarize("opacity", "", &Appearance::opacities, "height over width");
  summarize(
    "sharpness", "", &Appearance::sharpnesses, "the rise of a calcification's edge over 0.3 mm, as a share of its top");
  summarize(
    "lucency", "", &Appearance::hollows, "how far a calcification's centre lies below its top, as a share of that");
}

void
AddForms(FurtherTable & table)
{
  const auto add = RowsOf(table, "form");
  const auto count = [&](Form form, const char * name, const char * rule) {
    add(Words(name, "_count"), Words("Number of ", name, " calcifications: those that ", rule), [=](O o) {
      return std::count(o.calcium.forms.begin(), o.calcium.forms.end(), form);
    });
    add(Words(name, "_share"), Words("Share of the calcified area that is ", name), [=](O o) {
      double area = 0;
      for (std::size_t index = 0; index < o.calcium.forms.size(); ++index)
      {
        area += o.calcium.forms[index] == form ? o.measured.areas[index] : 0;
      }
      return area / statistics::Sum(o.measured.areas);
    });
  };
  count(Form::Lucent, "lucent", "are over 0.8 mm across, with a lucency over 0.15 and an elongation under 2");
  count(Form::Coarse, "coarse", "are otherwise over 1 mm wide");
  count(Form::Linear,
        "linear",
        "are otherwise over 0.9 mm long, and elongated over 2.2 or branching (solidity under 0.65)");
  count(Form::Amorphous, "amorphous", "otherwise have a height under 14");
  count(Form::Pleomorphic, "pleomorphic", "are otherwise elongated over 1.35");
  count(Form::Punctate, "punctate", "are otherwise under 0.5 mm across");
  count(Form::Round, "round", "have no other form");
}

void
AddSpots(FurtherTable & table)
{
  const auto add = RowsOf(table, "spots");
  add("core_area_mm2", "Area of the core", [](O o) { return o.calcium.coreMm2; });
  add("spot_count", "Sum of the weights w of the peaks in the core", [](O o) { return o.calcium.inCore; });
  add("spots_per_mm2", "Sum of the peaks' w in the core, over its area", [](O o) {
    return o.calcium.inCore / o.calcium.coreMm2;
  });
  add("faint_spots_per_mm2", "Sum of the peaks' 4 w (1 - w) in the core, over its area", [](O o) {
    return o.calcium.faintInCore / o.calcium.coreMm2;
  });
  add("stray_spots_per_mm2", "Sum of the peaks' w from 2 to 7 mm out, over that area", [](O o) {
    return o.calcium.beyondCore / o.calcium.beyondMm2;
  });
  const std::array<const char *, ScaleSpace::Scales> scales{ "fine", "medium", "large" };
  for (std::size_t scale = 0; scale < scales.size(); ++scale)
  {
    add(Words(scales[scale], "_spot_share"),
        Words("Share of the core's spots that are strongest at the ", scales[scale], " scale"),
        [=](O o) { return o.calcium.byScale[scale] / o.calcium.inCore; });
    for (int ring = 0; ring < Appearance::Rings; ++ring)
    {
      const std::string name = Words(scales[scale], "_ring", ring);
      const double      mm = 0.1 * ring * (1 << scale);
      add(name + "_level",
          Words("Mean contrast at the ", scales[scale], " scale, ", mm, " mm from a calcification's centre"),
          [=](O o) { return o.calcium.rings[scale][ring].level; });
      if (ring > 0)
      {
        add(
          name + "_unevenness",
          Words("Mean SD of the contrast at the ", scales[scale], " scale, ", mm, " mm from a calcification's centre"),
          [=](O o) { return o.calcium.rings[scale][ring].unevenness; });
      }
    }
  }
}

void
AddCurvature(FurtherTable & table)
{
  const auto add = RowsOf(table, "curvature");
  for (std::size_t scale = 0; scale < CurvatureBlursMm.size(); ++scale)
  {
    const auto bending = [&](const char * name, const char * meaning, const char * formula, double Bending::* value) {
      add(Words("curve", scale + 1, '_', name),
          Words(meaning, ", under a blur of ", CurvatureBlursMm[scale], " mm: ", formula),
          [=](O o) { return o.curvature.bendings[scale].*value; });
    };
    const char * const stretch = "RMS of a - b over that of a + b";
    bending("stretch", "How drawn out the calcifications are", stretch, &Bending::stretch);
    bending(
      "rim_stretch", "How drawn out the calcifications are with 0.3 mm around them", stretch, &Bending::stretchWithRim);
    bending("rod", "How strongly the calcifications look like rods", "mean of soft(a - abs(b))", &Bending::rod);
    bending("grain", "How strongly the calcifications look like grains", "mean of soft(b)", &Bending::grain);
    bending("dip", "How far the calcifications have waists and hollows", "mean of soft(-b)", &Bending::dip);
    bending("ridge_share",
            "How ridge-like the brightest calcium is",
            "mean of (a - b) / (a + abs(b)), weighted by the square of a positive a",
            &Bending::ridgeShare);
    bending("parallelism", "How far the calcifications share one axis", "from 0 to 1", &Bending::parallelism);
  }
  for (std::size_t scale = 0; scale < MassingBlursMm.size(); ++scale)
  {
    add(Words("stringiness", scale + 1),
        Words("How far the calcium lies in strings, under a blur of ",
              MassingBlursMm[scale],
              " mm: mean of a - b over that of abs(a + b), on the calcium map"),
        [=](O o) { return o.curvature.stringiness[scale]; });
  }
}

void
AddArrangement(FurtherTable & table)
{
  const auto add = RowsOf(table, "arrangement");
  add("linearity",
      "Mean cosine of twice the angle between a calcification's neighbours within 3 mm: 1 along a line",
      [](O o) { return statistics::Mean(o.arrangement.linearities); });
  add("alignment",
      "Mean cosine of twice the angle from a major axis to the neighbours within 3 mm, times 1 - minor / major",
      [](O o) { return statistics::Mean(o.arrangement.alignments); });
  for (std::size_t scale = 0; scale < TopologyRadiiMm.size(); ++scale)
  {
    const auto graph = [&](const char * name, const std::string & meaning, double Topology::* value) {
      add(Words("graph", scale + 1, '_', name),
          Words(
            meaning, " the graph that joins calcifications which touch when grown by ", TopologyRadiiMm[scale], " mm"),
          [=](O o) { return o.arrangement.topologies[scale].*value; });
    };
    graph("components", "Components of", &Topology::components);
    graph("degree_mean", "Mean degree in", &Topology::meanDegree);
    graph("largest_share", "Largest component's share of", &Topology::largestShare);
  }
}

void
AddTissue(FurtherTable & table)
{
  const auto add = RowsOf(table, "tissue");
  for (int band = 0; band < Vicinity::Bands; ++band)
  {
    const std::string name = Words("band", band + 1);
    const std::string detail = Words("the core's detail at about ", 0.1 * (1 << band), " mm");
    const auto        own = [=](O o) { return o.tissue.core[band]; };
    add(name + "_skewness", "Skewness of " + detail, [=](O o) { return own(o).skewness; });
    add(name + "_kurtosis", "Excess kurtosis of " + detail, [=](O o) { return own(o).kurtosis; });
    add(name + "_peakedness", "SD over interquartile range of " + detail, [=](O o) {
      return own(o).deviation / own(o).spread;
    });
    if (band > 0)
    {
      add(name + "_sd_ratio", "SD of " + detail + ", over that at half the scale", [=](O o) {
        return own(o).deviation / o.tissue.core[band - 1].deviation;
      });
      add(name + "_range_ratio", "Interquartile range of " + detail + ", over that at half the scale", [=](O o) {
        return own(o).spread / o.tissue.core[band - 1].spread;
      });
    }
  }
  add("around_fine_skewness", "Skewness of the detail at 0.4 mm, from 1 to 7 mm out", [](O o) {
    return o.tissue.fineAround.skewness;
  });
  add("around_fine_kurtosis", "Excess kurtosis of the detail at 0.4 mm, from 1 to 7 mm out", [](O o) {
    return o.tissue.fineAround.kurtosis;
  });
  add("around_coarse_skewness", "Skewness of the detail at 1.2 mm, from 1.2 to 7 mm out", [](O o) {
    return o.tissue.coarseAround.skewness;
  });
  add("around_coarse_kurtosis", "Excess kurtosis of the detail at 1.2 mm, from 1.2 to 7 mm out", [](O o) {
    return o.tissue.coarseAround.kurtosis;
  });
  add("around_coarseness", "Interquartile range of the surrounding detail at 1.2 mm, over that at 0.4 mm", [](O o) {
    return o.tissue.coarseAround.spread / o.tissue.fineAround.spread;
  });
  add("near_density",
      "Median from 0.4 to 1.2 mm out less that from 2 to 4 mm, over band 3's interquartile range",
      [](O o) { return o.tissue.nearDensity; });
  add("wide_density",
      "Median from 0.8 to 2.4 mm out less that from 4 to 7 mm, over band 4's interquartile range",
      [](O o) { return o.tissue.wideDensity; });
  add("tissue_level", "Median from 0.8 to 2.4 mm out, with the vicinity's 10th and 90th centiles as 0 and 1", [](O o) {
    return o.tissue.level;
  });
  add("core_coherence", "How far the core's slopes share one axis, from 0 to 1", [](O o) {
    return o.tissue.coreCoherence;
  });
  add("around_coherence", "How far the slopes from 1 to 7 mm out share one axis, from 0 to 1", [](O o) {
    return o.tissue.wideCoherence;
  });
  add("spiculation", "How far the surrounding strands point at the finding, from -1 to 1", [](O o) {
    return o.tissue.spiculation;
  });
  add("convergence", "How far the surrounding tissue grows denser towards the finding, from -1 to 1", [](O o) {
    return o.tissue.convergence;
  });
}
} // namespace

Observations::Observations(Pixels                image,
                           Spacing               spacing,
                           const RunLengthMask & finding,
                           const Measurements &  measurements)
  : measured(measurements)
  , arrangement(measurements)
{
  if (!finding.empty())
  {
    const Window window(image, spacing, finding);
    calcium = Appearance(window, measured);
    curvature = Curvature(window);
    tissue = Vicinity(window);
  }
}

const std::vector<Feature<Observations>> &
FurtherFeatures()
{
  static const FurtherTable features = [] {
    FurtherTable table;
    for (const auto add : { AddLooks, AddForms, AddSpots, AddCurvature, AddArrangement, AddTissue })
    {
      add(table);
    }
    return table;
  }();
  return features;
}
} // namespace microcalc
