package dev.caucus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.sweep.SweepRow;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateCommandTest {
  @TempDir Path folder;

  @Test
  void oneRunGivesTheAgreedJson() {
    JsonNode json = simulate("franklin --topology ring:5 --json").succeeded().json();
    assertThat(json.properties())
        .map(Object::toString)
        .contains(
            "algorithm=\"franklin\"",
            "nodes=5",
            "ok=true",
            "leader=\"5\"",
            "agreeing=5",
            "messages={\"VALUE\":20,\"END\":5}",
            "total=25",
            "result={}");
    assertThat(json.get("causalDepth").asInt()).isGreaterThanOrEqualTo(10);
    assertThat(json.get("elapsedMs").asDouble()).isPositive();
  }

  @Test
  void peopleSeeTheBoundBesideTheCountAndLongTablesAreCut() {
    assertThat(simulate("chang-roberts --topology ring:5,4,3,2,1").succeeded().out())
        .contains("20 (15 ELECT, 5 END)")
        .containsPattern("bound +20 = ");
    assertThat(simulate("k-trees --topology ring:100 --permits 3").succeeded().out())
        .contains("... and 60 more rows; --json has all.");
  }

  @Test
  void explainingLeavesStandardOutputToTheJson() {
    Result result = simulate("franklin --topology ring:2 --explain --json").succeeded();
    assertThat(result.json().get("leader").asText()).isEqualTo("2");
    assertThat(result.err()).contains("2 starts");
  }

  @Test
  void theSeedFixesTheTraceByteForByte() throws IOException {
    assertThat(trace(3)).isEqualTo(trace(3)).isNotEqualTo(trace(4));
  }

  @Test
  void eachFailingSeedComesWithACommandThatReplaysIt() {
    Result result = simulate("extinction --topology random:8 --runs 30 --max-steps 85 --json");
    assertThat(result.status()).isOne();
    JsonNode json = result.json();
    assertThat(json.get("runs").asInt()).isEqualTo(30);
    assertThat(json.get("failingSeeds").size()).isBetween(1, 29);
    for (JsonNode failure : json.get("failures")) {
      String replay = failure.get("replay").asText().replace("caucus simulate ", "");
      assertThat(simulate(replay + " --json").json().get("problem"))
          .isEqualTo(failure.get("problem"));
    }
  }

  @Test
  void aSweepGivesBestMeanAndWorstBesideTheBound() throws IOException {
    Path csv = folder.resolve("sweep.csv");
    simulate(
            "chang-roberts,k-trees --topology shuffled-ring --sizes 3,4 --runs 200 --permits 2"
                + " --csv "
                + csv)
        .succeeded();
    List<String> lines = Files.readAllLines(csv);
    assertThat(lines).hasSize(5);
    assertThat(lines.get(0))
        .isEqualTo("algorithm,topology,nodes,links,runs,best,mean,worst,bound,formula");
    // The mean over all orders is N(H(N)+1) = 12.33.
    assertThat(lines.get(2))
        .matches("chang-roberts,shuffled-ring,4,4,200,11,12\\.[1-5]\\d?,14,14,.+");
    assertThat(lines.get(4)).startsWith("k-trees,").endsWith(",,");
  }

  @Test
  void aNameStaysTextInASpreadsheet() throws IOException {
    Path csv = folder.resolve("sweep.csv");
    SweepRow.writeCsv(List.of(new SweepRow("=1+1", "ring", 1, 0, 1, 2, 2, 2, 1e7, "-N")), csv);
    assertThat(Files.readAllLines(csv).get(1)).isEqualTo("'=1+1,ring,1,0,1,2,2,2,10000000,'-N");
  }

  @Test
  void aUsersParameterIsAnOptionAndTheirExceptionNamesItsLine() throws IOException {
    Path source = folder.resolve("Divide.java");
    Files.writeString(
        source,
        """
        import dev.caucus.machine.*;
        import java.util.List;
        public class Divide implements Election {
          static final Parameter<Integer> BY = Parameter.count("by", "The divisor.", 1, 0, 9);
          record Never() {}
          public String name() { return "divide"; }
          public Shape shape() { return Shape.RING; }
          public Class<?> messageType() { return Never.class; }
          public List<Parameter<?>> parameters() { return List.of(BY); }
          public Machine<?> newMachine(Place place) {
            return new Machine<Never>(place) {
              protected void onStart() { setLeader(setup().nodes().get(1 / setup().get(BY))); }
              protected void onMessage(NodeId from, Never message) {}
            };
          }
        }
        """);
    Result result = simulate(source + " --by 0 --topology ring:2 --schedule fifo");
    assertThat(result.status()).isOne();
    assertThat(result.out())
        .contains("FAILED: Process 1 threw ArithmeticException at Divide.java:12: / by zero");
  }

  @Test
  void aTraceNeverReplacesTheTopology() throws IOException {
    Path topology = Files.writeString(folder.resolve("net.csv"), "A,B\n");
    simulate("extinction --topology " + topology + " --trace " + topology).failed(2, "overwrite");
    assertThat(topology).hasContent("A,B");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          franklin                                      | Give a network
          franklin --topology ring:3 --faults           | assumes that nothing fails
          franklin --topology ring:3 --faults --runs 9  | assumes that nothing fails
          franklin --topology ring:3 --permits 2        | franklin takes no --permits
          franklin --topology ring:3 --runs 0           | --runs is below 1
          franklin --topology ring:3 --runs 2 --explain | follow one run
          franklin --topology ring:3 --sizes 4,5        | leaves no size open
          franklin --topology ring --sizes 4,0          | is not a number of nodes
          franklin,bully --topology ring:3              | are for a sweep
          """)
  void badUsageIsRefused(String arguments, String words) {
    simulate(arguments).failed(2, words);
  }

  private String trace(int seed) throws IOException {
    Path file = folder.resolve("trace.jsonl");
    simulate("bully --topology complete:5 --faults --seed " + seed + " --trace " + file)
        .succeeded();
    return Files.readString(file).lines().skip(1).toList().toString();
  }

  private Result simulate(String arguments) {
    return new Caucus(folder).run(("simulate " + arguments).split(" ", -1));
  }
}
