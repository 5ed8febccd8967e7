#include "learning/RandomGenerator.h"
#include "microcalc/Error.h"
#include "microcalc/Table.h"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <unistd.h>

namespace microcalc::test
{
using Cells = std::vector<std::string>;

class TableFile : public testing::Test
{
protected:
  ~TableFile() override { std::filesystem::remove_all(m_Folder); }

  Table
  Read(const std::string & text, const Cells & keys = {}, const char * name = "t.csv")
  {
    std::filesystem::create_directories(m_Folder);
    std::ofstream(m_Folder / name, std::ios::binary) << text;
    return ReadTable(m_Folder / name, keys);
  }

  /** The message for the table, or for its last cell as a number. */
  void
  ExpectRefusal(const std::string & text, const std::string & words, const char * name = "t.csv")
  {
    try
    {
      const Table table = Read(text, {}, name);
      ADD_FAILURE() << "read as " << table.Number(table.rows.back(), table.columns.size() - 1);
    }
    catch (const Error & error)
    {
      EXPECT_NE(std::string(error.what()).find(name + words), std::string::npos) << error.what();
    }
  }

  std::filesystem::path m_Folder = testing::TempDir() + "microcalc-tables-" + std::to_string(getpid());
};

TEST_F(TableFile, ReadsTheSameHoweverItWasSaved)
{
  for (const char * text : { "name,area_mm2\nx,1.5\ny,\n",
                             "\xEF\xBB\xBFname,area_mm2\r\nx,1.5\r\ny,NA",
                             "name,area_mm2\rx,1.5\ry\r",
                             "Name ; AREA MM2\nx;1,5\n;\n\ny;?\n",
                             "sep=;\nname;area_mm2\nx;1,5\ny;NaN\n",
                             "name\tarea_mm2\n x \t1.5\ny\t\n",
                             "Our study,,\n,,\nname,area_mm2,\n\"x\n\",\"1,5\",\ny,,\n",
                             "name,area_mm2\nx,+15e-1\nname,area_mm2\ny,\n" })
  {
    for (const Cells & keys : { Cells{ "area_mm2" }, Cells{} })
    {
      SCOPED_TRACE(text);
      const Table table = Read(text, keys);
      ASSERT_EQ(table.rows.size(), 2U);
      EXPECT_EQ(table.Text(table.rows[0], "name"), "x");
      EXPECT_EQ(table.Number(table.rows[0], table.Require("area_mm2")), 1.5);
      EXPECT_TRUE(std::isnan(table.Number(table.rows[1], 1)));
    }
  }
}

TEST_F(TableFile, FindsALoneColumnUnderATitle)
{
  const Table table = Read("Cases, 2019\nImage\na;b.png\n", { "image" });
  ASSERT_EQ(table.rows.size(), 1U);
  EXPECT_EQ(table.Text(table.rows[0], "image"), "a;b.png");
}

TEST_F(TableFile, KeepsLineNumbers)
{
  const Table table = Read("a,b\r\n\r\n\"1\r\n2\",3\r\n4,5\r\n");
  EXPECT_EQ(table.rows.at(0).line, 3U);
  EXPECT_EQ(table.rows.at(1).line, 5U);
}

TEST_F(TableFile, SettlesADecimalMarkFromOtherCells)
{
  const Table commas = Read("a;b;c\n0,5;1,234;1.234,5\n");
  EXPECT_EQ(commas.Number(commas.rows[0], 1), 1.234);
  EXPECT_EQ(commas.Number(commas.rows[0], 2), 1234.5);
  const Table points = Read("a,b\n1.234,\"1,234.5\"\n");
  EXPECT_EQ(points.Number(points.rows[0], 0), 1.234);
  EXPECT_EQ(points.Number(points.rows[0], 1), 1234.5);
}

TEST_F(TableFile, RefusesWhatIsAmbiguousOrBrokenByItsLine)
{
  ExpectRefusal("a;b\n1;1,234\n", ", line 2: '1,234' in column 'b' could be 1234 or 1.234");
  ExpectRefusal("a;b\n0,5;1.234\n", ", line 2: '1.234' in column 'b' could be 1.234 or 1234");
  ExpectRefusal("a,b\n1,2\n1,inf\n", ", line 3: 'inf' in column 'b' is not a finite number");
  ExpectRefusal("a,b\n1,2\n3,4\n1,2,3\n", ", line 4: has 3 cells");
  ExpectRefusal("a,b\n1,2\n\"3,4\n5,6\n", ", line 3: has a double quote");
  ExpectRefusal("a,b\n\"1,2\n\"3\",4\n", ", line 2: has a double quote");
  ExpectRefusal("a,A\n1,2\n", ": two columns are called 'A'");
  ExpectRefusal("\n\n", ": is empty");
  ExpectRefusal(std::string("a\0,\0b\0", 6), ": is not UTF-8");
  ExpectRefusal(std::string(MaxTableColumns, ',') + "a\n1\n", ": is past the limit");
  ExpectRefusal("@attribute a real\n@data\n{0 1}\n", ", line 3: sparse rows", "t.arff");
  ExpectRefusal("@attribute a real\n@data\n1,2\n", ", line 3: has 2 values for 1", "t.arff");
  ExpectRefusal("a,b\n", ", line 1: expected @relation", "t.arff");
}

TEST_F(TableFile, RefusesAHugeFileFromItsSize)
{
  Read("a\n");
  std::filesystem::resize_file(m_Folder / "t.csv", MaxTableBytes + 1);
  EXPECT_THROW(ReadTable(m_Folder / "t.csv"), Error);
}

TEST_F(TableFile, ReadsArff)
{
  const Table table = Read("% c\n@RELATION r\n@ATTRIBUTE 'a b' REAL\n@attribute class{no, 'y\\'s'}\n@DATA\n"
                           "1 , no % c\n?,'y\\'s'\n",
                           {},
                           "t.arff");
  EXPECT_EQ(table.columns, (Cells{ "a b", "class" }));
  EXPECT_EQ(table.levels.at("class"), (Cells{ "no", "y's" }));
  EXPECT_EQ(table.rows.at(0).cells, (Cells{ "1", "no" }));
  EXPECT_EQ(table.rows.at(1).cells, (Cells{ "", "y's" }));
}

TEST_F(TableFile, KeepsAnyTextAndNumberThroughWritingAndReading)
{
  const std::string alphabet = "ab1 ,;\t\n\"'\\=+-@%{}?";
  RandomGenerator   random(1);
  Table             table({ "text", "number" });
  Values            numbers;
  for (int row = 0; row < 2000; ++row)
  {
    std::string text(1 + random.Below(4), ' ');
    for (char & c : text)
    {
      c = alphabet[random.Below(alphabet.size())];
    }
    numbers.push_back(std::ldexp(random.Uniform() - 0.5, static_cast<int>(random.Below(200)) - 100));
    table.Add({ FoldName(text), FormatNumber(numbers.back()) });
  }
  for (const char * name : { "t.csv", "t.arff" })
  {
    WriteTable(m_Folder / name, table);
    const Table back = ReadTable(m_Folder / name);
    ASSERT_EQ(back.rows.size(), table.rows.size());
    for (std::size_t row = 0; row < numbers.size(); ++row)
    {
      EXPECT_EQ(back.rows[row].cells[0], table.rows[row].cells[0]) << name;
      EXPECT_EQ(back.Number(back.rows[row], 1), numbers[row]);
    }
  }
}

TEST(CsvWriter, GuardsFormulasAndNotNumbers)
{
  Table table({ "=a", "b", "c", "d" });
  table.Add({ "@SUM(A1)", "-1.5", "say \"x\"", "-2+3" });
  table.Add({ FormatNumber(0.1), FormatNumber(100000.0), FormatNumber(NAN) });
  EXPECT_EQ(FormatCsv(table), "'=a,b,c,d\n'@SUM(A1),-1.5,\"say \"\"x\"\"\",'-2+3\n0.1,100000,,\n");
}
} // namespace microcalc::test
