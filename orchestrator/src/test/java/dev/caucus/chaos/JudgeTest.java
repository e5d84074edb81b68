package dev.caucus.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.chaos.History.Hold;
import dev.caucus.chaos.History.Reign;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class JudgeTest {
  @Test
  void passesHoldersInTurnAndSideBySideInTheirOwnSlots() {
    History history =
        holds(hold(0, 1, 0, 10), hold(1, 1, 5, 12), hold(0, 2, 10, 11), hold(0, 3, 19, 20));
    assertThat(Judge.violations(history)).isEmpty();
    assertThat(Judge.worstOutage(history)).isEqualTo(Duration.ofNanos(7));
  }

  @Test
  void failsAnOverlap() {
    assertThat(Judge.violations(holds(hold(0, 1, 0, 10), hold(0, 2, 9, 20))))
        .singleElement()
        .asString()
        .contains("two holders");
  }

  @Test
  void failsAHolderPastK() {
    assertThat(Judge.violations(holds(hold(0, 1, 0, 9), hold(1, 1, 0, 9), hold(2, 1, 0, 9))))
        .singleElement()
        .asString()
        .contains("there are 2 permits");
  }

  @Test
  void failsAFenceThatDoesNotRise() {
    assertThat(Judge.violations(holds(hold(0, 5, 0, 10), hold(0, 5, 11, 20))))
        .singleElement()
        .asString()
        .contains("fence 5");
  }

  @Test
  void failsTwoLeadersAtOnceOrInOneTerm() {
    assertThat(Judge.violations(reigns(new Reign("1", 5, 0, 10), new Reign("2", 6, 11, 20))))
        .isEmpty();
    assertThat(Judge.violations(reigns(new Reign("1", 5, 0, 12), new Reign("2", 6, 11, 20))))
        .singleElement()
        .asString()
        .contains("Node 1 led in term 5");
    assertThat(Judge.violations(reigns(new Reign("1", 5, 0, 10), new Reign("2", 5, 11, 20))))
        .singleElement()
        .asString()
        .contains("both led");
  }

  @Test
  void failsAClusterThatStaysDown() {
    History.Fault fault = new History.Fault("kill", "kill 3", 0, 10, false);
    assertThat(Judge.violations(new History(List.of(), List.of(), List.of(fault))))
        .singleElement()
        .asString()
        .contains("kill 3");
  }

  private static Hold hold(int slot, long fence, long from, long until) {
    return new Hold("job", 2, slot, fence, "1", from, until, false);
  }

  private static History holds(Hold... holds) {
    return new History(List.of(holds), List.of(), List.of());
  }

  private static History reigns(Reign... reigns) {
    return new History(List.of(), List.of(reigns), List.of());
  }
}
