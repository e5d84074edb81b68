package dev.caucus.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutputTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void aNameCannotMoveTheCursorOrAddARow() {
    output(false).table(new Table("NAME", "PID").row("a\u001b[2J\nb", null).row("é", 7));

    assertThat(out.toString().lines())
        .containsExactly(
            "NAME" + " ".repeat(15) + "PID", "a\\u001b[2J\\u000ab  -", "é" + " ".repeat(18) + "7");
  }

  @Test
  void withJsonStandardOutputHoldsOneObjectOnly() {
    Output output = output(true);
    output.line("text");
    output.progress("working");
    output.json(Json.object("name", "\"\n", "none", null, "costs", List.of(1.0, 2.5, 1e300)));
    output.error("It failed.");

    assertThat(out).hasToString("{\"name\":\"\\\"\\n\",\"none\":null,\"costs\":[1,2.5,1.0E300]}\n");
    assertThat(err.toString().lines()).containsExactly("working", "caucus: It failed.");
  }

  @Test
  void anErrorIsTheObjectWhenThereIsNoOther() {
    output(true).error("It failed.");

    assertThat(Result.parse(out.toString()).get("error").asText()).isEqualTo("It failed.");
  }

  private Output output(boolean json) {
    return new Output(new PrintWriter(out), new PrintWriter(err), json);
  }
}
