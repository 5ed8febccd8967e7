#include "microcalc/Error.h"
#include "support/Text.h"
#include "table/Numbers.h"
#include "table/TableFormats.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace microcalc
{
namespace
{
constexpr std::string_view ArffSeparators = " \t,\r\n";
constexpr std::string_view ArffSpecials = " \t,\r\n{}%'\"\\";

/** The words of one line of an ARFF. A brace is a word of its own, and a bare ? is an empty one. */
std::vector<std::string>
SplitArffLine(std::string_view line, const std::string & where)
{
  std::vector<std::string> words;
  for (std::size_t i = line.find_first_not_of(ArffSeparators); i < line.size() && line[i] != '%';
       i = line.find_first_not_of(ArffSeparators, i))
  {
    std::string & word = words.emplace_back();
    if (const char quote = line[i]; quote == '\'' || quote == '"')
    {
      for (++i; i < line.size() && line[i] != quote; ++i)
      {
        const bool escaped = line[i] == '\\' && i + 1 < line.size();
        const char c = line[escaped ? ++i : i];
        const auto control = escaped ? std::string_view("nrt").find(c) : std::string_view::npos;
        word += control == std::string_view::npos ? c : "\n\r\t"[control];
      }
      if (i++ == line.size())
      {
        throw Error(where + ": has a quote that is not closed. Close it on the same line.");
      }
      continue;
    }
    const std::size_t end = std::max(i + 1, line[i] == '{' ? 0 : line.find_first_of(" \t,\r\n{}%", i));
    word = line.substr(i, end - i) == "?" ? "" : line.substr(i, end - i);
    i = end;
  }
  return words;
}

void
DeclareAttribute(Table & table, const std::vector<std::string> & words, const std::string & where)
{
  const std::set<std::string> plainTypes{ "numeric", "real", "integer", "string", "date" };
  if (words.size() > 3 && words[2] == "{" && words.back() == "}")
  {
    table.levels[words[1]].assign(words.begin() + 3, words.end() - 1);
  }
  else if (words.size() < 3 || !plainTypes.contains(FoldName(words[2])))
  {
    throw Error(where + ": is not an attribute that can be read. Write '@attribute NAME numeric', or list its values "
                        "in braces. Put quotes around a name with spaces.");
  }
  table.columns.push_back(words[1]);
}

std::string
QuoteForArff(const std::string & text)
{
  if (!text.empty() && text != "?" && text.find_first_of(ArffSpecials) == std::string::npos)
  {
    return text;
  }
  std::string quoted = "'";
  for (const char c : text)
  {
    const auto special = std::string_view("\n\r\t'\\").find(c);
    quoted += special == std::string_view::npos ? std::string{ c } : std::string{ '\\', "nrt'\\"[special] };
  }
  return quoted + "'";
}

/** The values to declare for a column, or none if it is numeric. */
std::vector<std::string>
NominalValues(const Table & table, std::size_t column)
{
  const std::string name = FoldName(table.columns[column]);
  const bool        identifies = name == "patient" || name == "lesion" || name == "case" || name == "label";
  const auto        declared = table.levels.find(table.columns[column]);
  if (declared != table.levels.end())
  {
    return declared->second;
  }
  if (!identifies && std::ranges::all_of(table.rows, [&](const Table::Row & row) {
        return IsMissingValue(row.cells[column]) || ReadNumber(row.cells[column]).IsNumber();
      }))
  {
    return {};
  }
  std::set<std::string> values;
  for (const Table::Row & row : table.rows)
  {
    values.insert(row.cells[column]);
  }
  values.erase("");
  // Both classes are always declared, so that Weka takes any two tables as training and test sets.
  if (name == "label" && values.count("benign") + values.count("malignant") == values.size())
  {
    return { "benign", "malignant" };
  }
  return { values.begin(), values.end() };
}
} // namespace

Table
ParseArff(std::string_view text, const std::string & source)
{
  Table table;
  table.source = source;
  bool inData = false;
  for (std::size_t line = 1; !text.empty(); ++line)
  {
    const std::string        where = table.Where({ {}, line });
    const std::string_view   content = Trim(TakeLine(text));
    std::vector<std::string> words = SplitArffLine(content, where);
    if (words.empty())
    {
      continue;
    }
    const std::string keyword = FoldName(words[0]);
    if (inData && (content.front() == '{' || content.back() == '}'))
    {
      throw Error(where + ": sparse rows and row weights are not read. Save the table as a plain ARFF.");
    }
    if (inData && words.size() != table.columns.size())
    {
      throw Error(where + ": has " + std::to_string(words.size()) + " values for " +
                  std::to_string(table.columns.size()) + " attributes. Write ? for a missing value.");
    }
    if (inData)
    {
      table.Add(std::move(words), line);
    }
    else if (keyword == "@attribute")
    {
      DeclareAttribute(table, words, where);
    }
    else if (keyword == "@data" && !table.columns.empty())
    {
      inData = true;
    }
    else if (keyword != "@relation")
    {
      throw Error(where + ": expected @relation or @attribute, not " + Cite(words[0]) +
                  ". If the file is a CSV, give it that extension.");
    }
  }
  if (!inData)
  {
    throw Error(source + ": has no @data line. Check that the file is complete.");
  }
  return table;
}

std::string
FormatArff(const Table & table)
{
  std::vector<std::size_t> order(table.columns.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), [&](std::size_t i) { return table.Find("label") != i; });

  std::string       text = "@relation microcalc\n\n";
  std::vector<bool> numeric(order.size());
  for (const std::size_t column : order)
  {
    std::vector<std::string> values = NominalValues(table, column);
    std::transform(values.begin(), values.end(), values.begin(), QuoteForArff);
    numeric[column] = values.empty();
    text += "@attribute " + QuoteForArff(table.columns[column]) +
            (values.empty() ? " numeric\n" : " {" + JoinWords(values, ",") + "}\n");
  }
  text += "\n@data\n";
  for (const Table::Row & row : table.rows)
  {
    std::vector<std::string> cells;
    for (const std::size_t column : order)
    {
      const std::string cell = numeric[column] ? FormatNumber(table.Number(row, column)) : row.cells[column];
      cells.push_back(cell.empty() ? "?" : QuoteForArff(cell));
    }
    text += JoinWords(cells, ",") + '\n';
  }
  return text;
}
} // namespace microcalc
