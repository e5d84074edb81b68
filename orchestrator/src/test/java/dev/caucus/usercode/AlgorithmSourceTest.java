package dev.caucus.usercode;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.catalog.Catalog;
import dev.caucus.machine.InputException;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlgorithmSourceTest {
  @TempDir Path folder;

  private String write(String text) throws IOException {
    return Files.writeString(folder.resolve("My copy (1).java"), text).toString();
  }

  private String exampleWith(String before, String after) throws IOException {
    String text = Files.readString(Tutorial.EXAMPLE);
    assertThat(text).contains(before);
    return write(text.replace(before, after));
  }

  private Result check(String file) {
    return new Caucus(folder).run("check", file, "--topology", "ring:3");
  }

  @Test
  void aBuiltInAlgorithmHasNoClassesToShip() {
    assertThat(AlgorithmSource.resolve("franklin").classes()).isEmpty();
  }

  @Test
  void aFileFromWindowsInAnyPackageGivesClassesThatANodeCanLoad() throws IOException {
    String text = "\uFEFFpackage my.own;\n" + Files.readString(Tutorial.EXAMPLE);

    AlgorithmSource source = AlgorithmSource.resolve(write(text.replace("\n", "\r\n")));

    assertThat(source.classes()).containsKey("my.own.MisprintedFranklin$Node");
    assertThat(Catalog.load("my-franklin", source.classes()).name()).isEqualTo("my-franklin");
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void aCompileErrorIsShownWithItsLine() throws IOException {
    Result result = check(write("class A {\n  int b = c;\n}\n"));

    result.failed(2, "does not compile", "(1).java:2: cannot find symbol");
    assertThat(result.err()).endsWith("  int b = c;\n          ^\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "public class Misprinted | abstract class Misprinted | has no algorithm",
        "record End( | static class B extends MisprintedFranklin {} record End( | several algorithms",
        "record End( | MisprintedFranklin(int a) {} record End( | constructor without arguments",
        "record End( | record Odd(Thread t) implements Note {} sealed interface Note {} "
            + "public java.util.Optional<Class<? extends Record>> outputType() "
            + "{ return java.util.Optional.of(Odd.class); } record End( | Thread cannot be sent",
        "return Message.class | return Object.class | a sealed interface of records",
        "return Shape.RING | return null | shape() returns null",
        "private boolean candidate | static boolean candidate | 'candidate' is static",
        "super(place); | super(place); beginRound(); | constructor calls send",
        "return new Node(place) | return null | newMachine returns null",
        "boolean candidate; | boolean candidate; Object dice = new java.util.Random(); "
            + "| 'dice' holds a java.util.Random"
      })
  void whatCannotRunIsRefusedInASentence(String before, String after, String words)
      throws IOException {
    check(exampleWith(before, after)).failed(2, words);
  }

  @Test
  void anExceptionInAHandlerNamesTheUsersLine() throws IOException {
    Result result = check(exampleWith("&& !fromNext.isEmpty()", ""));

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).containsPattern("NoSuchElementException at My copy \\(1\\).java:\\d+");
  }

  @Test
  void aConstructorThatThrowsNamesTheUsersLineInASimulation() throws IOException {
    String file = exampleWith("super(place);", "super(place); fromNext.remove();");

    Result result = new Caucus(folder).run("simulate", file, "--topology", "ring:3");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("constructor", "(1).java:");
  }

  @Test
  void codeThatDoesNotReturnIsPointedOut() throws Exception {
    CompletableFuture<String> warning = new CompletableFuture<>();
    Set<String> classes = Set.of(getClass().getName());

    try (var unused = new LoopWatch(classes, warning::complete, Duration.ofMillis(50))) {
      assertThat(warning.get(60, TimeUnit.SECONDS)).contains("stuck at AlgorithmSourceTest.java:");
    }
  }

  @Test
  void aFileThatCannotBeReadIsRefused() throws IOException {
    Path wide = Files.writeString(folder.resolve("Wide.java"), "class Wide {}", UTF_16);

    assertRefused(wide.toString(), "save it as UTF-8");
    assertRefused(folder.resolve("Missing.java").toString(), "There is no file");
    assertRefused(write(" ".repeat(2 << 20)), "over 1 MiB");
  }

  private static void assertRefused(String file, String words) {
    assertThatThrownBy(() -> AlgorithmSource.resolve(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(words);
  }
}
