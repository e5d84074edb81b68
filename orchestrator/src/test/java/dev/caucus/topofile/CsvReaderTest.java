package dev.caucus.topofile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest extends FileFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "A,B,2.5\nB,C",
        "from,to,cost\nA,B,2.5\nB,C,\n",
        "\uFEFFSource;Target;Weight\r\nA;B;2,5\r\n;;\r\n\r\nB;C;1\r\n",
        "A\tB\t2.5\rB\tC\t1\r",
        "A,\tB,\t2.5\nB,\tC,\t1",
        " A , \"B\" ,\"2,5\"\n\u00A0B,C\u00A0,1,,",
        "# typed by hand\n  A  B  2.5\n  # indented\nB C\n",
        "sep=;\nOur network;;\n\nfrom;to;cost\nA;B;2.5\nfrom;to;cost\nB;C;1",
        "Cost (ms),Note,Target ID,from_node\n2.5,\"a; b, c\",B,A\n1,,C,B",
        ",source,target,weight\n0,A,B,25e-1\n1,B,C,1.0",
        "Source,Target,Type,Id,Weight\nA,B,Undirected,0,2.5\nB,C,Undirected,1,1",
        "u,v,weight\nA,B,2.5\nB,C,1"
      })
  void readsAFileAsPeopleSaveIt(String content) throws IOException {
    assertThat(links("csv", content)).isEqualTo("A-B=2.5 B-C=1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          source,target,3                   | source-target=3
          from,to,label~A,B,fibre           | A-B=1
          "Paris, TX";New York;0            | New York-Paris, TX=0
          Zürich,Köln~Zu\u0308rich,東京      | Köln-Zürich=1 Zürich-東京=1
          A,B,1.250                         | A-B=1.25
          A;B;1,250                         | A-B=1.25
          A;B;1.250~B;A;0.5                 | A-B=1.25/0.5
          """)
  void readsNamesAndCosts(String content, String expected) throws IOException {
    assertThat(links("csv", lines(content))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          from,to,cost~~A,B,-3     | 3 | -3 is negative
          A,B,1~B,C,NaN~           | 2 | "NaN" is not a number
          A,B,1~B,C,2d             | 2 | "2d" is not a number
          A,B,1e999                | 1 | out of range
          von,nach,Kosten~A,B,1    | 1 | if this is a header
          to,cost~B,1              | 1 | no column named from
          from,to,km~A,B,7         | 2 | "km", has numbers
          A,B,1,5                  | 1 | "5" is beyond the 3 columns
          A,B,1~B,C,"1,250"        | 2 | "1,250" is ambiguous
          A;B;1.250~B;C;0,5        | 1 | "1.250" is ambiguous
          A,B~C                    | 2 | two nodes
          A;B~B,C~C,D              | 1 | two nodes
          A,B~,C                   | 2 | two nodes
          A,#2~#2,C                | 1 | starts with #
          A,B~"B,C~C,D             | 2 | quote is unbalanced
          from,to,cost             | 0 | empty
          A,B~C,D                  | 0 | {A, B}, {C, D}
          """)
  void refusesWithCauseAndLine(String content, int line, String cause) {
    assertRefused("csv", lines(content), line, cause);
  }

  @Test
  void refusesASpreadsheetThatWasOnlyRenamed() {
    assertRefused("csv", "PK\3\4\0\0", 0, "save it as CSV");
  }
}
