#ifndef microcalc_TableFormats_h
#define microcalc_TableFormats_h

#include "microcalc/Table.h"

namespace microcalc
{
Table
ParseCsv(std::string_view text, const std::string & source, const std::vector<std::string> & keyColumns);

/** With its line feed. */
std::string
FormatCsvRow(const std::vector<std::string> & cells);

Table
ParseArff(std::string_view text, const std::string & source);

/** Columns of text become nominal, which every Weka classifier takes, and `label` goes last, as the class. */
std::string
FormatArff(const Table & table);

bool
IsArff(const std::filesystem::path & path);
} // namespace microcalc

#endif
