package dev.caucus.quorum;

import dev.caucus.machine.Durations;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Setup;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** The durations that follow from the length of the lease, all in nanoseconds. */
public record LeaseTiming(long lease) {
  public static final Parameter<Duration> LEASE =
      Parameter.duration(
          "lease", "How long a voter stays bound by what it grants.", "1s", Duration.ofMillis(50));

  public static LeaseTiming of(Setup setup) {
    return new LeaseTiming(setup.get(LEASE).toNanos());
  }

  /** How often leases are renewed, a client's too. */
  public long tick() {
    return lease / 8;
  }

  /** How long a probe, or an answer to one, counts. */
  public long fresh() {
    return tick() * 5 / 2;
  }

  /** How long a peer may be silent before it is suspected. */
  public long patience() {
    return tick() * 3;
  }

  /** How long a grantee relies on a lease, from when it sent its request. */
  public long reliance() {
    return shrunk(lease);
  }

  /** Ends no later than the given span on another clock, if each drifts by at most 1%. */
  public static long shrunk(long nanos) {
    return nanos / 101 * 99;
  }

  /** Ends no earlier than the given span on another clock, if each drifts by at most 1%. */
  public static long stretched(long nanos) {
    return Math.ceilDiv(nanos, 99) * 101;
  }

  /** To the millisecond, for a sentence. */
  public static String inWords(long nanos) {
    return Durations.format(Duration.ofNanos(nanos).truncatedTo(ChronoUnit.MILLIS));
  }
}
