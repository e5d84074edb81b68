package dev.caucus.monitor;

import dev.caucus.quorum.Standing;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One scrape. Only this class uses the Prometheus client, which is loaded at the first. */
final class Metrics {
  static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private final MetricSnapshots.Builder snapshots = MetricSnapshots.builder();

  private Metrics() {}

  /** The vitals are null if the process has stalled. Stale figures would then mislead. */
  static String text(@Nullable Vitals vitals, Instant certificateExpiry) {
    Metrics metrics = new Metrics();
    metrics.flag("healthy", "Whether its event loop and disk answer.", vitals != null);
    metrics.flag("ready", "Whether /readyz succeeds.", vitals != null && vitals.isReady());
    metrics.gauge(
        "certificate_expiry_timestamp_seconds",
        "When the certificate that it started with expires.",
        certificateExpiry.getEpochSecond());
    if (vitals != null && vitals.servesLocks()) {
      metrics.addState(vitals);
      metrics.addTally(vitals.tally());
    }
    return PrometheusTextFormatWriter.create().toDebugString(metrics.snapshots.build());
  }

  private void addState(Vitals vitals) {
    Standing standing = vitals.standing();
    flag("is_leader", "Whether this node leads.", vitals.isLeader());
    flag("has_leader", "Whether it knows a leader.", standing != null && standing.leader() != null);
    flag("draining", "Whether it is drained.", standing != null && standing.draining());
    gauge("term", "The term of its latest leader.", standing == null ? 0 : standing.term());
    gauge("holders", "Permits that its clients hold.", vitals.holders());
    gauge("waiters", "Requests that wait at this node.", vitals.waiters());
  }

  private void addTally(Tally tally) {
    counter("elections_won", "Elections that it has won.", tally.electionsWon());
    counter("suspicions", "Times that it has suspected another node.", tally.suspicions());
    counter("leases_lost", "Times that no majority renewed its lease.", tally.leasesLost());
    counter("locks_lost", "Its lock-lost events. One may cover many permits.", tally.locksLost());
  }

  private void flag(String name, String help, boolean value) {
    gauge(name, help, value ? 1 : 0);
  }

  private void gauge(String name, String help, long value) {
    GaugeDataPointSnapshot point = GaugeDataPointSnapshot.builder().value((double) value).build();
    snapshots.metricSnapshot(
        GaugeSnapshot.builder().name("caucus_" + name).help(help).dataPoint(point).build());
  }

  private void counter(String name, String help, long value) {
    CounterDataPointSnapshot point =
        CounterDataPointSnapshot.builder().value((double) value).build();
    snapshots.metricSnapshot(
        CounterSnapshot.builder().name("caucus_" + name).help(help).dataPoint(point).build());
  }
}
