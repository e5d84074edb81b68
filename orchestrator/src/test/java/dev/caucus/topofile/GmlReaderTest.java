package dev.caucus.topofile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GmlReaderTest extends FileFixture {
  private static final String TWO_NODES = "graph [\nnode [ id 1 ] node [ id 2 ]\n";

  @Test
  void readsTheQuirksOfPublishedNetworks() throws IOException {
    String content =
        """
        Creator "a tool"
        graph [
          Note "see #4 ] and &quot;T&quot; &amp; more,
            on two lines"  # a comment [
          node [ id 0 label "Same" Country "Isle [North]" Longitude -1.5e-3 ]
          node [ id 1 label "Same" type "Lab {[West}}" path "C:\\" ]
          edge [ source 0 target 1 id "e0" ]
          edge [ source 1 target 0 id "e1" LinkSpeedRaw 10000000000.0 ]
          edge [ source 1 target 1 ]
          edge [ target 1 source 2 graphics [ weight 9 Line [ point [ x +INF ] ] ] ]
          node [ graphics [ id 9 ] id 2 ]
        ]
        """;

    assertThat(links("gml", content)).isEqualTo("0-1=1 1-2=1");
  }

  @ParameterizedTest
  @CsvSource({"0,1-2=3", "1,1-2=5/3"})
  void onlyADirectedGraphHasACostEachWay(int directed, String expected) throws IOException {
    String edges = " edge [ source 1 target 2 weight 5 ] edge [ source 2 target 1 cost \"3\" ] ]";

    assertThat(links("gml", TWO_NODES + "directed " + directed + edges)).isEqualTo(expected);
  }

  @Test
  void decodesEntitiesInAnId() throws IOException {
    String content = "graph[node[id \"R&amp;D\"] node[id 1] edge[source 1 target \"R&#38;D\"]]";

    assertThat(links("gml", content)).isEqualTo("1-R&D=1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          edge [ source 1~weight -2~target 2 ] ]           | 4 | negative
          edge [ source 1 target 2 weight "far" ] ]        | 3 | not a number
          ~edge [ source 1 target 3 ]~]                    | 4 | "3", which is no node's id
          edge [ source 1 ] ]                              | 3 | lacks its source or its target
          edge [ source 1 target 2 target 1 ] ]            | 3 | repeated
          node [ id 2 ] ]                                  | 3 | duplicate
          node [ label "x" ] ]                             | 3 | no id
          node [ id "&#99999999;" ] ]                      | 3 | entity
          node [ id 3 label "x ]~]                         | 3 | string that starts here
          edge [ source 1 target 2 ]~                      | 1 | list that starts here
          ] ]                                              | 3 | needs a key
          ] graph [ ]                                      | 3 | second graph
          edge [ source 1 target 2 cost 2 ]~directed 1 ]   | 4 | move it above
          ]                                                | 0 | {1}, {2}
          """)
  void refusesWithCauseAndLine(String rest, int line, String cause) {
    assertRefused("gml", TWO_NODES + lines(rest), line, cause);
  }

  @Test
  void survivesAnyDepthOfLists() {
    assertRefused("gml", TWO_NODES + "a [ ".repeat(100_000), 3, "never ends");
  }
}
