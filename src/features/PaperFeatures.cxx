#include "features/PaperFeatures.h"

namespace microcalc
{
const std::vector<Feature<Measurements>> &
PaperFeatures()
{
  using namespace statistics;
  using M = const Measurements &;
  constexpr bool greys = true;
  // clang-format off
  static const std::vector<Feature<Measurements>> table{
    { { "calcification_count", "size", "Number of calcifications" }, [](M m) { return m.areas.size(); } },
    { { "area_sum_mm2", "size", "Sum of their areas" }, [](M m) { return Sum(m.areas); } },
    { { "area_mean_mm2", "size", "Mean area" }, [](M m) { return Mean(m.areas); } },
    { { "area_sd_mm2", "size", "SD of the areas" }, [](M m) { return Deviation(m.areas); } },
    { { "area_max_mm2", "size", "Largest area" }, [](M m) { return Quantile(m.areas, 1); } },
    { { "perimeter_mean_mm", "size", "Mean perimeter, by Crofton's formula in four directions" },
      [](M m) { return Mean(m.perimeters); } },
    { { "perimeter_sd_mm", "size", "SD of the perimeters" }, [](M m) { return Deviation(m.perimeters); } },
    { { "hull_area_mm2", "size", "Area of the hull: the cluster's area" }, [](M m) { return m.hull.area; } },
    { { "hull_perimeter_mm", "size", "Perimeter of the hull" }, [](M m) { return m.hull.perimeter; } },
    { { "hull_diameter_mm", "size", "Diameter of a disc with the hull's area" },
      [](M m) { return 2 * std::sqrt(m.hull.area / Pi); } },
    { { "cluster_major_axis_mm", "size", "Major axis of the hull's ellipse" },
      [](M m) { return m.hull.ellipse.major; } },
    { { "cluster_minor_axis_mm", "size", "Minor axis of the hull's ellipse" },
      [](M m) { return m.hull.ellipse.minor; } },
    { { "centroid_distance_mean_mm", "size", "Mean distance from a calcification's centroid to the mean of them all" },
      [](M m) { return Mean(m.centroidDistances); } },
    { { "centroid_distance_sd_mm", "size", "SD of those distances" },
      [](M m) { return Deviation(m.centroidDistances); } },
    { { "centroid_distance_variance_mm2", "size", "Variance of those distances" },
      [](M m) { return Variance(m.centroidDistances); } },
    { { "neighbour_distance_mean_mm", "size", "Mean distance from a calcification's centroid to the nearest other" },
      [](M m) { return Mean(m.neighbourDistances); } },
    { { "neighbour_distance_sd_mm", "size", "SD of those distances" },
      [](M m) { return Deviation(m.neighbourDistances); } },

    { { "eccentricity_mean", "shape", "Mean eccentricity of the calcifications' ellipses: sqrt(1 - (minor / major)^2)" },
      [](M m) { return Mean(m.eccentricities); } },
    { { "eccentricity_sd", "shape", "SD of the eccentricities" }, [](M m) { return Deviation(m.eccentricities); } },
    { { "elongation_mean", "shape", "Mean elongation: major / minor" }, [](M m) { return Mean(m.elongations); } },
    { { "elongation_sd", "shape", "SD of the elongations" }, [](M m) { return Deviation(m.elongations); } },
    { { "circularity_mean", "shape", "Mean circularity: 4 pi area / perimeter^2, at most 1" },
      [](M m) { return Mean(m.circularities); } },
    { { "circularity_sd", "shape", "SD of the circularities" }, [](M m) { return Deviation(m.circularities); } },
    { { "solidity_mean", "shape", "Mean solidity: a calcification's area over that of its own convex hull" },
      [](M m) { return Mean(m.solidities); } },
    { { "solidity_sd", "shape", "SD of the solidities" }, [](M m) { return Deviation(m.solidities); } },
    { { "extent_mean", "shape", "Mean extent: a calcification's area over that of its upright bounding box" },
      [](M m) { return Mean(m.extents); } },
    { { "extent_sd", "shape", "SD of the extents" }, [](M m) { return Deviation(m.extents); } },
    { { "cluster_eccentricity", "shape", "Eccentricity of the hull's ellipse" },
      [](M m) { return m.hull.ellipse.Eccentricity(); } },
    { { "cluster_elongation", "shape", "Elongation of the hull's ellipse" },
      [](M m) { return m.hull.ellipse.Elongation(); } },
    { { "cluster_circularity", "shape", "Circularity of the hull" }, [](M m) { return m.hull.Circularity(); } },
    { { "cluster_extent", "shape", "Extent of the hull" }, [](M m) { return m.hull.Extent(); } },
    { { "calcified_share", "shape", "Sum of the areas over the hull's area" },
      [](M m) { return Sum(m.areas) / m.hull.area; } },
    { { "count_per_mm2", "shape", "Number of calcifications over the hull's area" },
      [](M m) { return m.areas.size() / m.hull.area; } },
    { { "orientation_spread", "shape",
        "Circular variance of the major axes' doubled angles, each weighted by 1 - minor / major: 0 when all align" },
      [](M m) { return m.orientationSpread; } },

    { { "intensity_sum", "texture", "Sum of the calcifications' mean grey levels", greys },
      [](M m) { return Sum(m.intensities); } },
    { { "intensity_mean", "texture", "Mean of those means", greys }, [](M m) { return Mean(m.intensities); } },
    { { "intensity_sd", "texture", "SD of those means", greys }, [](M m) { return Deviation(m.intensities); } },
    { { "inner_sd_mean", "texture", "Mean of the SD of the pixels within each calcification", greys },
      [](M m) { return Mean(m.innerDeviations); } },
    { { "contrast_mean", "texture", "Mean contrast: a calcification's mean less its ring's, over the ring's SD" },
      [](M m) { return Mean(m.contrasts); } },
    { { "contrast_sd", "texture", "SD of the contrasts" }, [](M m) { return Deviation(m.contrasts); } },
    { { "background_mean", "texture", "Mean of the rings' mean grey levels", greys },
      [](M m) { return Mean(m.backgrounds); } },
    { { "hull_intensity_mean", "texture", "Mean of the pixels in the hull", greys },
      [](M m) { return m.hullGreys.mean; } },
    { { "hull_intensity_sd", "texture", "Their SD", greys }, [](M m) { return m.hullGreys.deviation; } },
    { { "hull_skewness", "texture", "Their skewness" }, [](M m) { return m.hullGreys.skewness; } },
    { { "hull_kurtosis", "texture", "Their excess kurtosis" }, [](M m) { return m.hullGreys.kurtosis; } },
    { { "hull_entropy", "texture", "Entropy of their levels, in bits" }, [](M m) { return m.hullTexture.entropy; } },
    { { "glcm_contrast", "texture", "Sum of p (i - j)^2 over the co-occurrence matrix" },
      [](M m) { return m.hullTexture.contrast; } },
    { { "glcm_correlation", "texture", "Correlation of i and j" }, [](M m) { return m.hullTexture.correlation; } },
    { { "glcm_energy", "texture", "Sum of p^2" }, [](M m) { return m.hullTexture.energy; } },
    { { "glcm_homogeneity", "texture", "Sum of p / (1 + (i - j)^2)" }, [](M m) { return m.hullTexture.homogeneity; } },
    { { "glcm_entropy", "texture", "Entropy of the matrix, in bits" }, [](M m) { return m.hullTexture.pairEntropy; } },
  };
  // clang-format on
  return table;
}
} // namespace microcalc
