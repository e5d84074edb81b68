package dev.caucus.topofile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DotReaderTest extends FileFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          graph { a -- b -- c [weight=2] }                               | a-b=2 b-c=2
          graph { a -- {b c}; b -- {c {d}} }                             | a-b=1 a-c=1 b-c=1 b-d=1
          graph { a, b -- c }                                            | a-c=1 b-c=1
          graph { subgraph s {a} c -- subgraph s {b} }                   | a-c=1 b-c=1
          graph { a -- b [cost=5]; b -- a [cost=3] }                     | a-b=3
          digraph { a -> b [cost=5]; b -> a [cost=3] }                   | a-b=5/3
          graph { a -- b [cost=5, weight=9][label=7] }                   | a-b=5
          graph { edge [cost=4] { edge [cost=2] a -- b } b -- c }        | a-b=2 b-c=4
          graph { edge [weight=4] a -- b [weight=""] }                   | a-b=1
          graph { node [weight=x] a [label=<<b>--</b>>] a:p:n -- b }     | a-b=1
          STRICT Graph "g" { rankdir=LR;; /* a -- c */ a--b // c~#d~}    | a-b=1
          graph { "node" -- "x\\"" + "y" [label="\\\\"] }                | node-x"y=1
          graph { r-1--10.0.0.1 [weight=1e+1]; r-1 -- 東京 [cost=.5] }    | 10.0.0.1-r-1=10 r-1-東京=0.5
          """)
  void readsTheLanguage(String content, String expected) throws IOException {
    assertThat(links("dot", lines(content))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          graph {~a -- b [~weight=-1~] }   | 3 | negative
          graph {~a -- b [cost=far] }      | 2 | not a number
          graph {~a -> b }                 | 2 | needs "--"
          graph {~a — b }                  | 2 | not "—"
          graph {~a -- ; }                 | 2 | needs a node
          graph {~a -- "b~}                | 2 | string that starts here
          graph {~/* a~}                   | 2 | comment that starts here
          graph {~a -- b                   | 2 | closing brace
          graph { a }~graph { b }          | 2 | its one graph
          graph {~"a~b"~}                  | 2 | control character
          graph { }                        | 0 | empty
          """)
  void refusesWithCauseAndLine(String content, int line, String cause) {
    assertRefused("dot", lines(content), line, cause);
  }

  @Test
  void refusesSubgraphsTooDeepForTheStack() {
    assertRefused("dot", "graph " + "{".repeat(100_000), 1, "100 deep");
  }

  @Test
  void refusesASmallFileThatStandsForTooManyLinks() {
    StringBuilder nodes = new StringBuilder();
    for (int i = 0; i < 7000; i++) {
      nodes.append(i).append(' ');
    }

    assertRefused("dot", "graph { {" + nodes + "} -- {" + nodes + "} }", 1, "20,000,000 links");
  }
}
