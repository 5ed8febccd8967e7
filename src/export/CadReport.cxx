#include "results/Findings.h"
#include "export/DerivedObject.h"
#include "export/DicomResults.h"
#include "io/DicomHeader.h"

#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmsr/codes/dcm.h>
#include <dcmtk/dcmsr/dsrdoc.h>

namespace microcalc
{
namespace
{
void
Require(const OFCondition & status)
{
  if (status.bad())
  {
    throw Error(std::string("the structured report cannot be made (") + status.text() + ").");
  }
}

/** Fills a content tree by TID 4000. Each call adds a child to the current item, and `children` then adds to that. */
class CadTree : DSRTypes
{
public:
  CadTree(DSRDocumentTree & tree, DicomFile & source, const std::string & side, const Analysis & analysis)
    : m_Tree(tree)
  {
    Container(RT_isRoot, CODE_DCM_MammographyCADReport, [&] {
      Require(m_Tree.getCurrentContentItem().setTemplateIdentification("4000", "DCMR"));
      Coded(RT_hasConceptMod, CODE_DCM_LanguageOfContentItemAndDescendants, { "en", "RFC5646", "English" });
      Container(RT_contains, CODE_DCM_ImageLibrary, [&] { Image(source, side); });
      Summary(analysis.findings);
      Coded(RT_contains, CODE_DCM_SummaryOfDetections, CODE_DCM_Succeeded, [&] {
        Container(RT_inferredFrom, CODE_DCM_SuccessfulDetections, [&] { Detection(analysis); });
      });
      Coded(RT_contains, CODE_DCM_SummaryOfAnalyses, CODE_DCM_NotAttempted);
    });
  }

private:
  using Code = DSRCodedEntryValue;
  using Children = std::function<void()>;

  void
  Item(E_RelationshipType                            relation,
       E_ValueType                                   type,
       const Code &                                  name,
       const std::function<void(DSRContentItem &)> & fill)
  {
    Require(m_Tree.addContentItem(relation, type, AM_belowCurrent) != 0 ? EC_Normal : SR_EC_CannotAddContentItem);
    Require(m_Tree.getCurrentContentItem().setConceptName(name));
    fill(m_Tree.getCurrentContentItem());
    m_Tree.goUp();
  }

  void
  Container(E_RelationshipType relation, const Code & name, const Children & children)
  {
    Item(relation, VT_Container, name, [&](auto &) { children(); });
  }

  void
  Coded(
    E_RelationshipType relation,
    const Code &       name,
    const Code &       value,
    const Children &   children = [] {})
  {
    Item(relation, VT_Code, name, [&](auto & item) {
      Require(item.setCodeValue(value));
      children();
    });
  }

  void
  Text(const Code & name, const char * text)
  {
    Item(RT_hasProperties, VT_Text, name, [&](auto & item) { Require(item.setStringValue(text)); });
  }

  void
  Number(const Code & name, double value, const Code & unit = { "%", "UCUM", "Percent" })
  {
    const DSRNumericMeasurementValue number(DicomDecimal(value).c_str(), unit);
    Item(RT_hasProperties, VT_Num, name, [&](auto & item) { Require(item.setNumericValue(number)); });
  }

  void
  ImageReference(E_RelationshipType relation)
  {
    Require(m_Tree.addByReferenceRelationship(relation, m_Image) != 0 ? EC_Normal : SR_EC_CannotAddContentItem);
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
      ImageReference(RT_selectedFrom);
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
    Text(CODE_DCM_AlgorithmName, AlgorithmName);
    Text(CODE_DCM_AlgorithmVersion, MICROCALC_VERSION);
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
  Image(DicomFile & source, const std::string & side)
  {
    Item(RT_contains, VT_Image, {}, [&](auto & item) {
      m_Image = m_Tree.getNodeID();
      // Unchecked, since some anonymizers leave UIDs that break the rules.
      Require(item.setImageReference({ source.SopClass().c_str(), source.Text(DCM_SOPInstanceUID).c_str(), OFFalse },
                                     OFFalse));
      if (!side.empty())
      {
        Coded(RT_hasAcqContext,
              CODE_DCM_ImageLaterality,
              side == "L" ? Code("80248007", "SCT", "Left breast") : Code("73056007", "SCT", "Right breast"));
      }
      if (const auto view = ProjectionCode(ProjectionOf(source)))
      {
        const auto text = [](std::string_view part) { return OFString(part.data(), part.size()); };
        Coded(RT_hasAcqContext, CODE_DCM_ImageView, Code(text(view->value), text(view->scheme), text(view->meaning)));
      }
    });
  }

  void
  Summary(std::vector<Finding> findings)
  {
    // A marked region that holds no calcification is no cluster.
    const auto isEmpty = [](const Finding & finding) { return finding.calcifications.empty(); };
    findings.erase(std::remove_if(findings.begin(), findings.end(), isEmpty), findings.end());
    const Code outcome = findings.empty() ? Code("111241", "DCM", "All algorithms succeeded; without findings")
                                          : Code("111242", "DCM", "All algorithms succeeded; with findings");
    Coded(RT_contains, CODE_DCM_CADProcessingAndFindingsSummary, outcome, [&] {
      for (const Finding & finding : findings)
      {
        const bool required = finding.confidence >= DefaultMinConfidence;
        Container(RT_inferredFrom, CODE_DCM_IndividualImpressionRecommendation, [&] {
          Intent(required);
          Coded(RT_contains, CODE_DCM_SingleImageFinding, m_Cluster, [&] { Cluster(finding, required); });
        });
      }
    });
  }

  void
  Cluster(const Finding & finding, bool required)
  {
    Intent(required);
    Algorithm();
    Number(CODE_DCM_CertaintyOfFinding, 100 * finding.confidence);
    if (finding.malignancy)
    {
      Number(CODE_DCM_ProbabilityOfCancer, 100 * *finding.malignancy);
    }
    Points(CODE_DCM_Center, { finding.centre });
    Rectangle(CODE_DCM_Outline, BoxOf(finding));
    Number(CODE_DCM_NumberOfCalcifications, finding.calcifications.size(), { "1", "UCUM", "no units" });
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
  Detection(const Analysis & analysis)
  {
    Coded(RT_contains, CODE_DCM_DetectionPerformed, m_Cluster, [&] {
      Algorithm();
      if (!analysis.marked)
      {
        ImageReference(RT_hasProperties);
        return;
      }
      Text(CODE_DCM_AlgorithmParameters,
           analysis.outlines == UserOutlines ? "Only outlines that the user supplied were examined."
                                             : "Only a region that the user marked was examined.");
      Rectangle(CODE_DCM_ImageRegion, *analysis.marked);
    });
  }

  const Code        m_Cluster{ "129769006", "SCT", "Calcification Cluster" };
  DSRDocumentTree & m_Tree;
  std::size_t       m_Image = 0;
};
} // namespace

void
WriteCadReport(const std::filesystem::path & path, const Mammogram & mammogram, const Analysis & analysis)
{
  DerivedObject report(
    mammogram.path,
    { UID_MammographyCADSRStorage,
      "SR",
      "9001",
      analysis.marked ? "Calcification CAD of a marked region (research only)" : "Calcification CAD (research only)" });
  DSRDocument   document(DSRTypes::DT_MammographyCadSR);
  const CadTree content(document.getTree(), report.Source(), mammogram.side, analysis);
  Require(document.getCurrentRequestedProcedureEvidence().addItem(report.Source().Data(), OFFalse));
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
