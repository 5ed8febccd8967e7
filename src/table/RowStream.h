#ifndef microcalc_RowStream_h
#define microcalc_RowStream_h

#include "microcalc/Table.h"

#include <functional>

namespace microcalc
{
/** Takes a table's header, and then each of its rows, so that no table need be held whole. */
using RowSink = std::function<void(std::vector<std::string>)>;

/** Gives a table to a sink. */
using RowSource = std::function<void(const RowSink &)>;

Table
CollectRows(const RowSource & source);

/** As WriteTable(). A CSV is written as its rows come; an ARFF must declare its values first, and so is held. */
void
WriteRows(const std::filesystem::path & path, const RowSource & source);
} // namespace microcalc

#endif
