package dev.caucus.permits;

import static dev.caucus.quorum.Station.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.permits.PermitMessage.Pong;
import dev.caucus.quorum.Rig;
import dev.caucus.quorum.Station;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The leader of three asks about the voter of rank 0, and the answers take a fifth of a lease. */
class LapseProofsTest {
  private final PermitsRig rig = PermitsRig.serving(3);
  private final Station leader = rig.voter(3).station;
  private final LapseProofs proofs = new LapseProofs(leader);
  private final long sentAt = leader.now() - Rig.leases(0.2).toNanos();

  private void answer(int witness, long round, double silence) {
    List<Long> silences = List.of(Rig.leases(silence).toNanos(), 0L, 0L);
    proofs.note(witness, new Pong(leader.bootId(), round, true, silences));
  }

  @Test
  void aProofIsOfTheMomentAtWhichThePingLeft() {
    answer(1, sentAt, 1.205);
    answer(2, sentAt, 1.205);

    assertThat(proofs.lapsedAt(0)).isEqualTo(sentAt);
    assertThat(proofs.lapsedAt(1)).isEqualTo(NEVER);
  }

  @Test
  void theSilenceMustCoverALeaseAndTheRoundTripOnAFasterClock() {
    answer(1, sentAt, 1.204);
    answer(2, sentAt, 1.204);

    assertThat(proofs.lapsedAt(0)).isEqualTo(NEVER);
  }

  @Test
  void answersToDifferentPingsDoNotAddUp() {
    answer(1, sentAt - 1, 5);
    answer(2, sentAt, 5);

    assertThat(proofs.lapsedAt(0)).isEqualTo(NEVER);
  }

  @Test
  void anAnswerThatComesTwiceCountsOnce() {
    answer(1, sentAt, 5);
    answer(1, sentAt, 5);

    assertThat(proofs.lapsedAt(0)).isEqualTo(NEVER);
  }
}
