#ifndef microcalc_ContentTree_h
#define microcalc_ContentTree_h

#include "export/DerivedObject.h"
#include "microcalc/Error.h"

#include <dcmtk/dcmsr/dsrdoc.h>

namespace microcalc
{
inline void
Require(const OFCondition & status)
{
  if (status.bad())
  {
    throw Error(std::string("the structured report cannot be made (") + status.text() + ").");
  }
}

/** Fills a structured report's tree. Each call adds a child to the current item, and `children` then adds to that. */
class ContentTree : public DSRTypes
{
protected:
  using Code = DSRCodedEntryValue;
  using Children = std::function<void()>;

  explicit ContentTree(DSRDocumentTree & tree)
    : m_Tree(tree)
  {}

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
  Coded(E_RelationshipType relation, const Code & name, const Code & value, const Children & children = [] {})
  {
    Item(relation, VT_Code, name, [&](auto & item) {
      Require(item.setCodeValue(value));
      children();
    });
  }

  /** A text, a date or a time. */
  void
  Text(E_RelationshipType relation, const Code & name, const std::string & text, E_ValueType type = VT_Text)
  {
    Item(relation, type, name, [&](auto & item) { Require(item.setStringValue(text.c_str())); });
  }

  void
  Number(E_RelationshipType relation, const Code & name, double value, const Code & unit)
  {
    const DSRNumericMeasurementValue number(DicomDecimal(value).c_str(), unit);
    Item(relation, VT_Num, name, [&](auto & item) { Require(item.setNumericValue(number)); });
  }

  void
  Reference(E_RelationshipType relation, std::size_t node)
  {
    Require(m_Tree.addByReferenceRelationship(relation, node) != 0 ? EC_Normal : SR_EC_CannotAddContentItem);
  }

  DSRDocumentTree & m_Tree;
};
} // namespace microcalc

#endif
