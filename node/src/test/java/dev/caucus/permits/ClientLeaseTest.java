package dev.caucus.permits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.quorum.LeaseTiming;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientLeaseTest {
  private static final LeaseTiming TIMING = new LeaseTiming(1000);

  @ParameterizedTest
  @ValueSource(longs = {0, -5_000, Long.MAX_VALUE - 500})
  void countsFromTheStampWhereverTheClockBegins(long origin) {
    ClientLease lease = ClientLease.none(origin).extended(origin, 900, origin + 600);

    assertThat(lease.leftNanos(origin + 600)).isEqualTo(300);
    assertThat(lease.isUsable(TIMING, origin + 600)).isFalse();
    assertThat(lease.extended(origin + 600, 900, origin + 610).isUsable(TIMING, origin + 610))
        .isTrue();
    assertThat(lease.extended(origin + 700, 0, origin + 710)).isEqualTo(lease);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, Long.MAX_VALUE - 500})
  void aRenewalThatComesAfterTheDeadlineRevivesNothing(long origin) {
    ClientLease lease = ClientLease.none(origin).extended(origin, 900, origin + 10);
    long stretch = lease.stretch();

    assertThat(lease.extended(origin + 800, 900, origin + 899).covers(stretch, origin + 1000))
        .isTrue();
    assertThat(lease.extended(origin + 800, 900, origin + 900).covers(stretch, origin + 1000))
        .isFalse();
  }
}
