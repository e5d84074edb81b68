package dev.caucus.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.trace.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CausalMergeTest {
  private final List<Step> merged = new ArrayList<>();
  private final CausalMerge merge = new CausalMerge(merged::add);

  @Test
  void aSendComesBeforeItsReceiptWhateverTheClocksSay() {
    merge.add(step("slow clock", 5, 77, 0));
    merge.endRound(true);
    assertThat(merged).isEmpty();

    merge.add(step("fast clock", 900, 0, 77));
    merge.endRound(true);
    assertThat(merged).extracting(Step::node).containsExactly("fast clock", "slow clock");
    assertThat(merged).extracting(Step::timeNanos).containsExactly(900L, 900L);
    assertThat(merged.get(1).message())
        .isEqualTo(merged.get(0).sent().getFirst().id())
        .isEqualTo(1);
  }

  @Test
  void aReceiptWhoseSenderDiedUnreadIsKept() {
    merge.add(step("survivor", 5, 77, 0));
    merge.endRound(true);
    merge.endRound(false);
    assertThat(merged).isEmpty();

    merge.endRound(true);
    assertThat(merged).extracting(Step::node).containsExactly("survivor");
  }

  private static Step step(String node, long timeNanos, long received, long sent) {
    return new Step(
        node,
        timeNanos,
        received == 0 ? Step.Kind.START : Step.Kind.RECEIVE,
        received,
        "",
        "",
        Map.of(),
        null,
        sent == 0 ? List.of() : List.of(new Step.Sent(sent, "other", "ELECT", Map.of(), true)),
        List.of());
  }
}
