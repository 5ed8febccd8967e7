"""Our filters from `import itk`. scripts/check-wrapping builds the ITK that this needs."""

from typing import Any

import itk
import numpy as np
import pytest

SPECKS = [(150 + 14 * (k % 4), 130 + 14 * (k // 4)) for k in range(12)]
Floats, Bytes = itk.Image[itk.F, 2], itk.Image[itk.UC, 2]
Calcifications = itk.LabelMap[itk.CalcificationLabelObject[itk.UL, 2]]
Findings = itk.LabelMap[itk.FindingLabelObject[itk.UL, 2]]


@pytest.fixture
def image() -> Any:
    y, x = np.indices((300, 340))
    pixels = np.random.default_rng(0).normal(2000, 12, x.shape)
    pixels += sum(260 * np.exp(-((x - cx) ** 2 + (y - cy) ** 2) / 6) for cx, cy in SPECKS)
    image = itk.image_from_array(pixels.astype(np.float32))
    image.SetSpacing([0.1, 0.1])
    return image


def test_the_chained_stages_equal_the_whole(image: Any) -> None:
    enhanced = itk.DWTEnhancementImageFilter[Floats, Floats].New(image)
    candidates = itk.AdaptiveCandidateImageFilter[Floats, Bytes].New(enhanced)
    clusters = itk.ClusterBlockImageFilter[Bytes, Bytes].New(candidates, Sliding=True, Erode=False)
    clusters.Update()
    found = itk.array_from_image(clusters.GetOutput())
    assert all(found[y, x] for x, y in SPECKS) and found.mean() < 255 * 0.01
    assert np.array_equal(found, itk.array_from_image(itk.microcalcification_segmentation_image_filter(image)))


def test_the_papers_stages(image: Any) -> None:
    assert itk.array_from_image(itk.breast_mask_image_filter(image)).all()
    difference = itk.bicubic_background_subtraction_image_filter(image)
    assert abs(itk.array_from_image(difference).mean()) < 1
    found = itk.array_from_image(itk.percentile_candidate_image_filter(image, difference_image=difference))
    assert all(found[y, x] for x, y in SPECKS)


def test_label_maps_carry_probabilities_to_features(image: Any) -> None:
    enhanced = itk.DWTEnhancementImageFilter[Floats, Floats].New(image)
    candidates = itk.AdaptiveCandidateImageFilter[Floats, Calcifications].New(enhanced)
    rule = itk.ClusterBlockImageFilter[Calcifications, Calcifications].New(candidates, Sliding=True, Erode=False)
    whole = itk.MicrocalcificationSegmentationImageFilter[Floats, Calcifications].New(image)
    for source in [rule, whole]:
        grouping = itk.ClusterLabelMapFilter[Calcifications, Findings].New(source)
        context = itk.FindingContextLabelMapFilter[Findings, Floats].New(grouping, FeatureImage=image)
        context.SetCalcifications(source.GetOutput())
        features = itk.ClusterFeatureLabelMapFilter[Findings, Floats].New(context, FeatureImage=image)
        features.Update()
        assert 0 < source.GetOutput().GetLabelObject(1).GetProbability() <= 1
        assert features.GetOutput().GetNumberOfLabelObjects() == 1
        finding = features.GetOutput().GetLabelObject(1)
        assert finding.GetConfidence() >= 0.5
        assert finding.GetFeature("calcification_count") == finding.GetNumberOfCalcifications() == len(SPECKS)


def test_a_probability_image_gives_calcifications(image: Any) -> None:
    probabilities = itk.image_from_array(np.where(itk.array_from_image(image) > 2150, 0.75, 0).astype(np.float32))
    probabilities.CopyInformation(image)
    labelling = itk.CalcificationLabelMapFilter[Floats, Calcifications].New(probabilities)
    labelling.Update()
    assert labelling.GetOutput().GetNumberOfLabelObjects() == len(SPECKS)
    assert labelling.GetOutput().GetLabelObject(1).GetProbability() == 0.75


def test_the_networks_probability_image(image: Any) -> None:
    probabilities = itk.array_from_image(itk.calcium_probability_image_filter(image))
    assert all(probabilities[y, x] > 0.5 for x, y in SPECKS) and probabilities.mean() < 0.01


def test_a_finding_is_grouped_and_measured(image: Any) -> None:
    findings = itk.LabelMap[itk.StatisticsLabelObject[itk.UL, 2]]
    segmentation = itk.MicrocalcificationSegmentationImageFilter[Floats, Bytes].New(image)
    grouping = itk.ClusterLabelMapFilter[Bytes, findings].New(segmentation)
    grouping.Update()
    assert grouping.GetOutput().GetNumberOfLabelObjects() == 1 and grouping.GetConfidence(1) >= 0.5

    calculator = itk.ClusterFeatureCalculator[findings, Floats].New(LabelMap=grouping.GetOutput(), Image=image)
    calculator.PaperFeaturesOnlyOn()
    calculator.Compute()
    assert len(calculator.GetFeatureNames()) == 51
    features = dict(zip(calculator.GetFeatureNames(), calculator.GetFeatures(1), strict=True))
    assert features["calcification_count"] == len(SPECKS)


def test_a_lost_spacing_is_refused(image: Any) -> None:
    image.SetSpacing([1, 1])
    with pytest.raises(RuntimeError, match="true spacing"):
        itk.microcalcification_segmentation_image_filter(image)
