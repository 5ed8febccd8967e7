#include "export/ContentTree.h"
#include "io/DicomHeader.h"
#include "support/Pattern.h"

#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmdata/dcvrda.h>
#include <dcmtk/dcmdata/dcvrtm.h>
#include <dcmtk/dcmsr/codes/dcm.h>

namespace microcalc
{
namespace
{
/** A content tree by TID 4000. */
class CadTree : ContentTree
{
public:
  CadTree(DSRDocument & document, const std::vector<ExaminedImage> & images, const Provenance & provenance)
    : ContentTree(document.getTree())
    , m_Images(images)
    , m_Provenance(provenance)
    , m_Failures(std::ranges::count_if(images, [](auto & image) { return image.analysis == nullptr; }))
  {
    Container(RT_isRoot, CODE_DCM_MammographyCADReport, [&] {
      Require(m_Tree.getCurrentContentItem().setTemplateIdentification("4000", "DCMR"));
      Coded(RT_hasConceptMod, CODE_DCM_LanguageOfContentItemAndDescendants, { "en", "RFC5646", "English" });
      Container(RT_contains, CODE_DCM_ImageLibrary, [&] { Library(document); });
      Summary();
      Coded(RT_contains,
            CODE_DCM_SummaryOfDetections,
            m_Failures == 0 ? CODE_DCM_Succeeded : CODE_DCM_PartiallySucceeded,
            [&] {
              Container(RT_inferredFrom, CODE_DCM_SuccessfulDetections, [&] { Detections(true); });
              if (m_Failures != 0)
              {
                Container(RT_inferredFrom, CODE_DCM_FailedDetections, [&] { Detections(false); });
              }
            });
      Coded(RT_contains, CODE_DCM_SummaryOfAnalyses, CODE_DCM_NotAttempted);
    });
  }

private:
  static Code
  CodeOf(const DicomCode & code)
  {
    const auto text = [](std::string_view part) { return OFString(part.data(), part.size()); };
    return { text(code.value), text(code.scheme), text(code.meaning) };
  }

  void
  Points(const Code & name, const std::vector<Point> & points)
  {
    DSRSpatialCoordinatesValue value(points.size() == 1 ? GT_Point : GT_Polyline);
    for (const Point & point : points)
    {
      // SCOORD counts from the outer corner of the first pixel, and we from its centre.
      value.getGraphicDataList().addItem(Float32(point.x + 0.5), Float32(point.y + 0.5));
    }
    Item(RT_hasProperties, VT_SCoord, name, [&](auto & item) {
      Require(item.setSpatialCoordinates(value));
      Reference(RT_selectedFrom, m_Image);
    });
  }

  void
  Rectangle(const Code & name, const Box & box)
  {
    const Point from{ box.left - 0.5, box.top - 0.5 };
    const Point to{ box.right - 0.5, box.bottom - 0.5 };
    Points(name, { from, { to.x, from.y }, to, { from.x, to.y }, from });
  }

  void
  Algorithm()
  {
    Text(RT_hasProperties, CODE_DCM_AlgorithmName, AlgorithmName);
    Text(RT_hasProperties, CODE_DCM_AlgorithmVersion, MICROCALC_VERSION ", model " + m_Provenance.model);
  }

  void
  Intent(bool required)
  {
    Coded(RT_hasConceptMod,
          CODE_DCM_RenderingIntent,
          required ? Code("111150", "DCM", "Presentation Required: Rendering device is expected to present")
                   : Code("111151", "DCM", "Presentation Optional: Rendering device may present"));
  }

  void
  Library(DSRDocument & document)
  {
    for (const ExaminedImage & image : m_Images)
    {
      if (!m_Nodes.contains(image.path))
      {
        DicomFile source(image.path);
        Require(document.getCurrentRequestedProcedureEvidence().addItem(source.Data(), OFFalse));
        Item(RT_contains, VT_Image, {}, [&](auto & item) {
          m_Nodes[image.path] = m_Tree.getNodeID();
          Require(item.setImageReference({ source.SopClass().c_str(), source.Text(DCM_SOPInstanceUID).c_str() }));
          Positioning(source);
          Acquisition(source);
        });
      }
    }
  }

  /** With the next, TID 4020, which requires each item that the source has. */
  void
  Positioning(DicomFile & source)
  {
    if (const std::string side = DescribeHeader(source).side; !side.empty())
    {
      Coded(RT_hasAcqContext,
            CODE_DCM_ImageLaterality,
            side == "L" ? Code("80248007", "SCT", "Left breast") : Code("73056007", "SCT", "Right breast"));
    }
    if (const auto view = ProjectionCode(ProjectionOf(source)))
    {
      Coded(RT_hasAcqContext, CODE_DCM_ImageView, CodeOf(*view), [&] {
        for (const DicomCode & modifier : ViewModifierCodes(source))
        {
          Coded(RT_hasConceptMod, CODE_DCM_ImageViewModifier, CodeOf(modifier));
        }
      });
    }
    static const Pattern pair(R"(([APRLHF]{1,3})\\([APRLHF]{1,3}))");
    const std::string    orientation = source.Text(DCM_PatientOrientation);
    if (const auto parts = pair.Match(orientation); !parts.empty())
    {
      Text(RT_hasAcqContext, CODE_DCM_PatientOrientationRow, parts[1]);
      Text(RT_hasAcqContext, CODE_DCM_PatientOrientationColumn, parts[2]);
    }
  }

  void
  Acquisition(DicomFile & source)
  {
    for (const auto & [tag, name, type] : { std::tuple(DCM_StudyDate, CODE_DCM_StudyDate, VT_Date),
                                            std::tuple(DCM_StudyTime, CODE_DCM_StudyTime, VT_Time),
                                            std::tuple(DCM_ContentDate, CODE_DCM_ContentDate, VT_Date),
                                            std::tuple(DCM_ContentTime, CODE_DCM_ContentTime, VT_Time) })
    {
      const std::string text = source.Text(tag);
      const OFCondition form =
        type == VT_Date ? DcmDate::checkStringValue(text.c_str(), "1") : DcmTime::checkStringValue(text.c_str(), "1");
      if (!text.empty() && form.good())
      {
        Text(RT_hasAcqContext, name, text, type);
      }
    }
    const DcmTagKey tag = source.Number(DCM_ImagerPixelSpacing) ? DCM_ImagerPixelSpacing : DCM_PixelSpacing;
    if (const auto vertical = source.Number(tag, 0))
    {
      const Code unit("um", "UCUM", "micrometer");
      Number(RT_hasAcqContext, CODE_DCM_HorizontalPixelSpacing, 1000 * source.Number(tag, 1).value_or(*vertical), unit);
      Number(RT_hasAcqContext, CODE_DCM_VerticalPixelSpacing, 1000 * *vertical, unit);
    }
  }

  void
  Summary()
  {
    std::vector<std::pair<std::size_t, const Finding *>> clusters;
    for (const ExaminedImage & image : m_Images)
    {
      for (std::size_t index = 0; image.analysis != nullptr && index < image.analysis->findings.size(); ++index)
      {
        // A marked region that holds no calcification is no cluster.
        if (const Finding & finding = image.analysis->findings[index]; !finding.calcifications.empty())
        {
          clusters.emplace_back(m_Nodes[image.path], &finding);
        }
      }
    }
    const Code outcomes[2][2] = { { { "111241", "DCM", "All algorithms succeeded; without findings" },
                                    { "111242", "DCM", "All algorithms succeeded; with findings" } },
                                  { { "111243", "DCM", "Not all algorithms succeeded; without findings" },
                                    { "111244", "DCM", "Not all algorithms succeeded; with findings" } } };
    Coded(RT_contains,
          CODE_DCM_CADProcessingAndFindingsSummary,
          outcomes[m_Failures == 0 ? 0 : 1][clusters.empty() ? 0 : 1],
          [&] {
            for (const auto & cluster : clusters)
            {
              m_Image = cluster.first;
              const bool required = cluster.second->confidence >= DefaultMinConfidence;
              Container(RT_inferredFrom, CODE_DCM_IndividualImpressionRecommendation, [&] {
                Intent(required);
                Coded(RT_contains, CODE_DCM_SingleImageFinding, m_Cluster, [&] { Cluster(*cluster.second, required); });
              });
            }
          });
  }

  void
  Cluster(const Finding & finding, bool required)
  {
    Intent(required);
    Algorithm();
    Number(RT_hasProperties, CODE_DCM_CertaintyOfFinding, 100 * finding.confidence, m_Percent);
    if (finding.malignancy)
    {
      Number(RT_hasProperties, CODE_DCM_ProbabilityOfCancer, 100 * *finding.malignancy, m_Percent);
    }
    Points(CODE_DCM_Center, { finding.centre });
    Rectangle(CODE_DCM_Outline, BoxOf(finding));
    Number(
      RT_hasProperties, CODE_DCM_NumberOfCalcifications, finding.calcifications.size(), { "1", "UCUM", "no units" });
    for (const Calcification & one : finding.calcifications)
    {
      Coded(RT_inferredFrom, CODE_DCM_SingleImageFinding, { "129770007", "SCT", "Individual Calcification" }, [&] {
        Intent(false);
        Algorithm();
        Points(CODE_DCM_Center, { one.centre });
      });
    }
  }

  void
  Detections(bool succeeded)
  {
    for (const ExaminedImage & image : m_Images)
    {
      if ((image.analysis != nullptr) == succeeded)
      {
        m_Image = m_Nodes[image.path];
        Coded(RT_contains, CODE_DCM_DetectionPerformed, m_Cluster, [&] { Detection(image.analysis); });
      }
    }
  }

  void
  Detection(const Analysis * analysis)
  {
    Algorithm();
    Text(RT_hasProperties, CODE_DCM_AlgorithmParameters, m_Provenance.settings);
    if (analysis == nullptr || !analysis->marked)
    {
      Reference(RT_hasProperties, m_Image);
      return;
    }
    Text(RT_hasProperties,
         CODE_DCM_AlgorithmParameters,
         analysis->outlines == UserOutlines ? "Only outlines that the user supplied were examined."
                                            : "Only a region that the user marked was examined.");
    Rectangle(CODE_DCM_ImageRegion, *analysis->marked);
  }

  const Code                                   m_Cluster{ "129769006", "SCT", "Calcification Cluster" };
  const Code                                   m_Percent{ "%", "UCUM", "Percent" };
  const std::vector<ExaminedImage> &           m_Images;
  const Provenance &                           m_Provenance;
  const std::ptrdiff_t                         m_Failures;
  std::map<std::filesystem::path, std::size_t> m_Nodes;
  std::size_t                                  m_Image = 0; ///< The node that coordinates now refer to.
};
} // namespace

void
WriteCadReport(const std::filesystem::path &      path,
               const std::vector<ExaminedImage> & images,
               bool                               isForStudy,
               const Provenance &                 provenance)
{
  const bool isMarked =
    std::ranges::any_of(images, [](auto & image) { return image.analysis && image.analysis->marked; });
  DerivedObject report(images.front().path,
                       { UID_MammographyCADSRStorage,
                         "SR",
                         isForStudy ? "9000" : "9001",
                         isMarked ? "marked region" : "calcium CAD",
                         !isForStudy },
                       provenance);
  DSRDocument   document(DSRTypes::DT_MammographyCadSR);
  const CadTree content(document, images, provenance);
  Require(document.completeDocument());
  DcmItem written;
  Require(document.write(written));
  // DCMTK's own UIDs and times would make equal runs differ.
  for (const DcmTagKey & tag :
       { DCM_InstanceCreationDate, DCM_InstanceCreationTime, DCM_InstanceCreatorUID, DCM_SeriesDate, DCM_SeriesTime })
  {
    written.findAndDeleteElement(tag);
  }
  while (std::unique_ptr<DcmElement> element{ written.remove(0UL) })
  {
    if (!report.Root().Item().tagExists(element->getTag()))
    {
      report.Root().Item().insert(element.release());
    }
  }
  report.Save(path);
}
} // namespace microcalc
