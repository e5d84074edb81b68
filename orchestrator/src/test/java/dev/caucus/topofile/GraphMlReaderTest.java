package dev.caucus.topofile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraphMlReaderTest extends FileFixture {
  private static final String TWO_NODES =
      """
      <graphml><key id="w" for="edge" attr.name="weight"/>
      <graph edgedefault="undirected"><node id="a"/><node id="b"/>
      """;
  private static final String END = "</graph></graphml>";

  @Test
  void readsTheQuirksOfPublishedNetworksAndEditors() throws IOException {
    String content =
        """
        <?xml version="1.0" encoding="utf-8"?>
        <graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="urn:editor">
          <key id="d7" for="edge" attr.name="Cost"><default>4</default></key>
          <key id="weight" for="edge" attr.name="LinkSpeed"/>
          <key id="d0" for="node" attr.name="weight"><default>heavy</default></key>
          <key id="d1" for="node" attr.name="id"/>
          <key id="d2" for="node" yfiles.type="nodegraphics"/>
          <graph edgedefault="undirected">
            <edge source="0" target="R&amp;D"><data key="weight">&lt;10 Gbps</data></edge>
            <node id="0"><data key="d1">9</data><data key="d2"><y:node id="drawn"/></data></node>
            <node id="box"><graph><node id="R&amp;D"/><node id="1"/></graph></node>
            <edge source="0" target="1"><data key="d7"> <![CDATA[0.5]]> </data></edge>
            <edge source="1" target="1"/>
          </graph>
        </graphml>
        """;

    assertThat(links("graphml", content)).isEqualTo("0-1=0.5 0-R&D=4");
  }

  @ParameterizedTest
  @CsvSource({"false,a-b=3", "true,a-b=5/3"})
  void onlyDirectedEdgesHaveACostEachWay(boolean directed, String expected) throws IOException {
    String edges =
        """
        <edge source="a" target="b" directed="%s"><data key="w">5</data></edge>
        <edge source="b" target="a" directed="%s" weight="3"/>
        """
            .formatted(directed, directed);

    assertThat(links("graphml", TWO_NODES + edges + END)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <edge source="a" target="b">~<data key="w">-1</data></edge>   | 4 | negative
          <edge source="a" target="b"><data key="w">far</data></edge>   | 3 | not a number
          <edge source="a" target="c"/>~                                | 3 | no node's id
          <edge source="a"/>                                            | 3 | has no target
          <node id="a"/>                                                | 3 | duplicate
          <node id="&outside;"/>                                        | 3 | malformed
          <node id="c">~                                                | 4 | malformed
          <hyperedge/>                                                  | 3 | two ends
          <locator/>                                                    | 3 | another file
          </graph><graph>                                               | 3 | second graph
          <!-- no edge -->                                              | 0 | {a}, {b}
          """)
  void refusesWithCauseAndLine(String rest, int line, String cause) {
    assertRefused("graphml", TWO_NODES + lines(rest) + END, line, cause);
  }

  /** The file named is absent, so any attempt to open it would give another error. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<!DOCTYPE graphml SYSTEM 'ABSENT'>",
        "<!DOCTYPE graphml [<!ENTITY x SYSTEM 'ABSENT'>]>",
        "<!DOCTYPE graphml [<!ENTITY % p SYSTEM 'ABSENT'> %p;]>",
        "<!DOCTYPE graphml [<!ENTITY y 'ha'><!ENTITY x '&y;&y;'>]>"
      })
  void neverFetchesOrExpands(String doctype) {
    String head = doctype.replace("ABSENT", directory.resolve("absent").toUri().toString());

    assertRefused("graphml", head + TWO_NODES + "&x;" + END, 1, "A DOCTYPE");
  }

  @Test
  void ignoresAnInclude() throws IOException {
    String include = "<include xmlns='http://www.w3.org/2001/XInclude' href='absent.xml'/>";

    assertThat(links("graphml", TWO_NODES + include + "<edge source='a' target='b'/>" + END))
        .isEqualTo("a-b=1");
  }
}
