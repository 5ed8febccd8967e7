#include "batch/Findings.h"
#include "exchange/DerivedObject.h"
#include "exchange/DicomResults.h"
#include "io/DicomHeader.h"

#include <dcmtk/dcmdata/dcuid.h>

namespace microcalc
{
namespace
{
namespace cad
{
constexpr const char * Contains = "CONTAINS";
constexpr const char * Modifier = "HAS CONCEPT MOD";
constexpr const char * Property = "HAS PROPERTIES";
constexpr const char * InferredFrom = "INFERRED FROM";

constexpr DicomCode Cluster{ "129769006", "SCT", "Calcification Cluster" };
constexpr DicomCode Individual{ "129770007", "SCT", "Individual Calcification" };
constexpr DicomCode Percent{ "%", "UCUM", "Percent" };

DicomNode
AddItem(const DicomNode & parent, const char * relationship, const char * type, const DicomCode & name)
{
  return parent.Add(DCM_ContentSequence)
    .Put(DCM_RelationshipType, relationship)
    .Put(DCM_ValueType, type)
    .PutCode(DCM_ConceptNameCodeSequence, name);
}

DicomNode
AddContainer(const DicomNode & parent, const char * relationship, const DicomCode & name)
{
  return AddItem(parent, relationship, "CONTAINER", name).Put(DCM_ContinuityOfContent, "SEPARATE");
}

DicomNode
AddCode(const DicomNode & parent, const char * relationship, const DicomCode & name, const DicomCode & value)
{
  return AddItem(parent, relationship, "CODE", name).PutCode(DCM_ConceptCodeSequence, value);
}

void
AddNumber(const DicomNode & parent, const DicomCode & name, double value, const DicomCode & unit)
{
  AddItem(parent, Property, "NUM", name)
    .Add(DCM_MeasuredValueSequence)
    .Put(DCM_NumericValue, DicomDecimal(value))
    .PutCode(DCM_MeasurementUnitsCodeSequence, unit);
}

/** The image is the first item of the library, which is the report's second. */
void
AddImageReference(const DicomNode & parent, const char * relationship)
{
  parent.Add(DCM_ContentSequence)
    .Put(DCM_RelationshipType, relationship)
    .Put(DCM_ReferencedContentItemIdentifier, "1\\2\\1");
}

void
AddPoints(const DicomNode & parent, const DicomCode & name, const std::vector<Point> & points)
{
  std::vector<Float32> coordinates;
  for (const Point & point : points)
  {
    // SCOORD counts from the outer corner of the first pixel, and we from its centre.
    coordinates.insert(coordinates.end(), { Float32(point.x + 0.5), Float32(point.y + 0.5) });
  }
  const DicomNode item = AddItem(parent, Property, "SCOORD", name);
  item.Put(DCM_GraphicType, points.size() == 1 ? "POINT" : "POLYLINE");
  item.Item().putAndInsertFloat32Array(DCM_GraphicData, coordinates.data(), coordinates.size());
  AddImageReference(item, "SELECTED FROM");
}

void
AddBox(const DicomNode & parent, const DicomCode & name, const Box & box)
{
  const Point from{ box.left - 0.5, box.top - 0.5 };
  const Point to{ box.right - 0.5, box.bottom - 0.5 };
  AddPoints(parent, name, { from, { to.x, from.y }, to, { from.x, to.y }, from });
}

void
AddAlgorithm(const DicomNode & parent)
{
  AddItem(parent, Property, "TEXT", { "111001", "DCM", "Algorithm Name" }).Put(DCM_TextValue, AlgorithmName);
  AddItem(parent, Property, "TEXT", { "111003", "DCM", "Algorithm Version" }).Put(DCM_TextValue, MICROCALC_VERSION);
}

void
AddIntent(const DicomNode & parent, bool required)
{
  AddCode(parent,
          Modifier,
          { "111056", "DCM", "Rendering Intent" },
          required ? DicomCode{ "111150", "DCM", "Presentation Required: Rendering device is expected to present" }
                   : DicomCode{ "111151", "DCM", "Presentation Optional: Rendering device may present" });
}

DicomNode
AddSingleImageFinding(const DicomNode & parent, const char * relationship, const DicomCode & kind, bool required)
{
  const DicomNode item = AddCode(parent, relationship, { "111059", "DCM", "Single Image Finding" }, kind);
  AddIntent(item, required);
  AddAlgorithm(item);
  return item;
}

void
AddFinding(const DicomNode & summary, const Finding & finding)
{
  constexpr DicomCode centre{ "111010", "DCM", "Center" };
  const bool          required = finding.confidence >= DefaultMinConfidence;
  const DicomNode     impression =
    AddContainer(summary, InferredFrom, { "111034", "DCM", "Individual Impression/Recommendation" });
  AddIntent(impression, required);
  const DicomNode cluster = AddSingleImageFinding(impression, Contains, Cluster, required);
  AddNumber(cluster, { "111012", "DCM", "Certainty of Finding" }, 100 * finding.confidence, Percent);
  if (finding.malignancy)
  {
    AddNumber(cluster, { "111047", "DCM", "Probability of cancer" }, 100 * *finding.malignancy, Percent);
  }
  AddPoints(cluster, centre, { finding.centre });
  AddBox(cluster, { "111041", "DCM", "Outline" }, BoxOf(finding));
  AddNumber(cluster,
            { "111038", "DCM", "Number of calcifications" },
            finding.calcifications.size(),
            { "1", "UCUM", "no units" });
  for (const Calcification & one : finding.calcifications)
  {
    AddPoints(AddSingleImageFinding(cluster, InferredFrom, Individual, false), centre, { one.centre });
  }
}

void
AddImageLibrary(DerivedObject & report, const std::string & side)
{
  constexpr const char * context = "HAS ACQ CONTEXT";
  const DicomNode        image =
    AddContainer(report.Root(), Contains, { "111028", "DCM", "Image Library" }).Add(DCM_ContentSequence);
  report.ReferToImage(
    image.Put(DCM_RelationshipType, Contains).Put(DCM_ValueType, "IMAGE").Add(DCM_ReferencedSOPSequence));
  if (!side.empty())
  {
    AddCode(image,
            context,
            { "111027", "DCM", "Image Laterality" },
            side == "L" ? DicomCode{ "80248007", "SCT", "Left breast" }
                        : DicomCode{ "73056007", "SCT", "Right breast" });
  }
  if (const auto view = ProjectionCode(ProjectionOf(report.Source())))
  {
    AddCode(image, context, { "111031", "DCM", "Image View" }, *view);
  }
}

void
AddFindingsSummary(const DicomNode & root, const std::vector<Finding> & findings)
{
  // A marked region that holds no calcification is no cluster.
  const auto      isCluster = [](const Finding & finding) { return !finding.calcifications.empty(); };
  const DicomNode summary = AddCode(root,
                                    Contains,
                                    { "111017", "DCM", "CAD Processing and Findings Summary" },
                                    std::any_of(findings.begin(), findings.end(), isCluster)
                                      ? DicomCode{ "111242", "DCM", "All algorithms succeeded; with findings" }
                                      : DicomCode{ "111241", "DCM", "All algorithms succeeded; without findings" });
  for (const Finding & finding : findings)
  {
    if (isCluster(finding))
    {
      AddFinding(summary, finding);
    }
  }
}

void
AddWorkDone(const DicomNode & root, const Analysis & analysis)
{
  const DicomNode detections =
    AddCode(root, Contains, { "111064", "DCM", "Summary of Detections" }, { "111222", "DCM", "Succeeded" });
  const DicomNode detection =
    AddCode(AddContainer(detections, InferredFrom, { "111063", "DCM", "Successful Detections" }),
            Contains,
            { "111022", "DCM", "Detection Performed" },
            Cluster);
  AddAlgorithm(detection);
  if (analysis.marked)
  {
    AddItem(detection, Property, "TEXT", { "111002", "DCM", "Algorithm Parameters" })
      .Put(DCM_TextValue,
           analysis.outlines == UserOutlines ? "Only outlines that the user supplied were examined."
                                             : "Only a region that the user marked was examined.");
    AddBox(detection, { "111030", "DCM", "Image Region" }, *analysis.marked);
  }
  else
  {
    AddImageReference(detection, Property);
  }
  AddCode(root, Contains, { "111065", "DCM", "Summary of Analyses" }, { "111225", "DCM", "Not Attempted" });
}
} // namespace cad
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
  const DicomNode root = report.Root();
  root.Put(DCM_CompletionFlag, "COMPLETE")
    .Put(DCM_VerificationFlag, "UNVERIFIED")
    .Put(DCM_ValueType, "CONTAINER")
    .Put(DCM_ContinuityOfContent, "SEPARATE")
    .PutCode(DCM_ConceptNameCodeSequence, { "111036", "DCM", "Mammography CAD Report" });
  root.Add(DCM_ContentTemplateSequence).Put(DCM_MappingResource, "DCMR").Put(DCM_TemplateIdentifier, "4000");
  root.Item().insertEmptyElement(DCM_ReferencedPerformedProcedureStepSequence);
  root.Item().insertEmptyElement(DCM_PerformedProcedureCodeSequence);
  report.ReferToSeries(root.Add(DCM_CurrentRequestedProcedureEvidenceSequence)
                         .Put(DCM_StudyInstanceUID, report.Source().Text(DCM_StudyInstanceUID))
                         .Add(DCM_ReferencedSeriesSequence),
                       DCM_ReferencedSOPSequence);

  cad::AddCode(root,
               cad::Modifier,
               { "121049", "DCM", "Language of Content Item and Descendants" },
               { "en", "RFC5646", "English" });
  cad::AddImageLibrary(report, mammogram.side);
  cad::AddFindingsSummary(root, analysis.findings);
  cad::AddWorkDone(root, analysis);
  report.Save(path);
}
} // namespace microcalc
