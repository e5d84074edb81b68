package dev.caucus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Page;
import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What can be checked of the manual without running it, as for commands meant for other hosts. */
class ManualTest {
  private static final Pattern COMMAND =
      Pattern.compile("\\bcaucus ([a-z]+)((?:(?! -- )[^`#|\\n])*)");
  private static final Pattern OPTION = Pattern.compile("--[a-z][a-z-]*");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

  static List<Page> pages() throws IOException {
    return Page.all();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyCommandAndOptionExists(Page page) {
    for (MatchResult command : COMMAND.matcher(page.text()).results().toList()) {
      assertThat(Commands.named(command.group(1)).getCommandSpec().optionsMap().keySet())
          .as(command.group())
          .containsAll(OPTION.matcher(command.group(2)).results().map(MatchResult::group).toList());
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFile(Page page) {
    assertThat(LINK.matcher(page.text()).results().map(link -> link.group(1)))
        .allSatisfy(link -> assertThat(page.file().resolveSibling(link)).exists());
  }
}
