package dev.caucus.tracefile;

import static dev.caucus.tracefile.SampleTraces.A_SENDS;
import static dev.caucus.tracefile.SampleTraces.B_RECEIVES;
import static dev.caucus.tracefile.SampleTraces.END;
import static dev.caucus.tracefile.SampleTraces.HEADER;
import static dev.caucus.tracefile.SampleTraces.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.caucus.testing.Caucus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
  @TempDir Path folder;

  @Test
  void textGivesRulesMessagesAndOldAndNewValues() throws IOException {
    Path trace =
        write(
            folder,
            HEADER,
            "{'kind':'init','node':'b','changes':{'best':null,'costs':{'a':4,'c':1}}}",
            A_SENDS.replace("'counted'", "'fields':{'id':9007199254740993},'counted'"),
            "{'kind':'receive','node':'b','message':7,'rule':'relax',"
                + "'changes':{'best':'a','costs':{'a':2,'c':1}},'notes':[{'type':'ENTER'}]}",
            "{'kind':'end','ok':false,'violated':'one-leader','problem':'Two leaders: a and b.'}");
    assertThat(ExportFormat.TEXT.export(trace).text())
        .isEqualTo(
            """
               1  a starts
                    sends PING(9007199254740993) to b
               2  b receives PING(9007199254740993) from a  [relax]
                    best: none -> a
                    costs[a]: 4 -> 2
                    announces ENTER
            The property one-leader is violated. Two leaders: a and b.
            """);
  }

  @Test
  void aListWithOneNewItemShowsOnlyThatItem() {
    assertThat(ValueText.ofChange("a", List.of(1, 2, 3), List.of(1, 5, 3)))
        .isEqualTo("a[1]: 2 -> 5");
    assertThat(ValueText.ofChange("a", List.of(1, 2, 3), List.of(4, 5, 3)))
        .isEqualTo("a: [1, 2, 3] -> [4, 5, 3]");
  }

  @Test
  void aLabelHasTheMainValueOrNone() {
    assertThat(ValueText.ofLabel("A", ImmutableMap.of("to", 2, "value", "3+3"))).isEqualTo("A 3+3");
    assertThat(ValueText.ofLabel("A", ImmutableMap.of("claim", ImmutableMap.of(), "sentAt", 6)))
        .isEqualTo("A");
  }

  @Test
  void shivizClocksGoOnAcrossARestartAndAMissingSend() throws IOException {
    Export export =
        ExportFormat.SHIVIZ.export(
            write(
                folder,
                HEADER,
                A_SENDS,
                "{'kind':'crash','node':'a'}",
                "{'kind':'receive','node':'b','message':99}",
                B_RECEIVES,
                "{'kind':'restart','node':'a'}",
                "{'kind':'heal'}"));
    assertThat(export.text())
        .isEqualTo(
            """
            (?<host>\\S+) (?<clock>{.*})\\n(?<event>.*)

            a {"a":1}
            a starts; sends PING to b
            a {"a":2}
            a crashes
            b {"b":1}
            b receives a message whose sending was not recorded
            b {"a":1,"b":2}
            b receives PING from a
            a {"a":3}
            a restarts
            (network) {"(network)":1}
            the network heals
            """);
    assertThat(export.warnings()).containsExactly(Export.CUT_SHORT);
  }

  @Test
  void mermaidTellsDeliveredLostAndPendingMessagesApart() throws IOException {
    Path trace =
        write(
            folder,
            HEADER,
            A_SENDS,
            B_RECEIVES,
            A_SENDS.replace("7", "8"),
            "{'kind':'lose','message':8}",
            A_SENDS.replace("7", "9"),
            END);
    assertThat(ExportFormat.MERMAID.export(trace).text().lines().map(String::strip))
        .containsSubsequence(
            "sequenceDiagram",
            "participant p0 as a",
            "p0->>p1: PING",
            "p0-xp1: PING",
            "p0--)p1: PING (not delivered)",
            "Note over p0,p1: The run has ended.");
  }

  @Test
  void hostileNamesStayText() throws IOException {
    String name = "'<b>; x\\n\\u001b%%'";
    Path trace = write(folder, HEADER.replace("'a'", name), A_SENDS.replace("'a'", name), END);
    assertThat(ExportFormat.MERMAID.export(trace).text())
        .contains("participant p0 as #60;b#62;#59; x#92;u000a#92;u001b#37;#37;\n");
    assertThat(ExportFormat.SHIVIZ.export(trace).text().lines().skip(2))
        .hasSize(2)
        .noneMatch(line -> line.contains("<"))
        .first()
        .isEqualTo("%3Cb%3E%3B+x%0A%1B%25%25 {\"%3Cb%3E%3B+x%0A%1B%25%25\":1}");
    assertThat(ExportFormat.TEXT.export(trace).text()).contains("<b>; x\\u000a\\u001b%% starts");
  }

  @Test
  void aRefusedExportLosesNoFile() throws IOException {
    Caucus caucus = new Caucus(folder);
    String trace = write(folder, HEADER, "nonsense", END).toString();
    Path earlier = Files.writeString(folder.resolve("out.txt"), "earlier");
    caucus.run("export", trace, "--format", "text", "--output", trace).failed(2, "would overwrite");
    caucus
        .run("export", trace, "--format", "text", "--output", earlier.toString())
        .failed(2, "line 2");
    assertThat(earlier).hasContent("earlier");
  }
}
