package dev.caucus.sim;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A standing order to hold, drop or delay the chosen messages as they leave their senders. */
public final class Interception {
  enum Treatment {
    HOLD,
    DROP,
    DELAY
  }

  final Predicate<Envelope> chosen;
  final Treatment treatment;
  final Duration delay;
  final List<Envelope> held = new ArrayList<>();
  private final Network network;
  int caught;

  Interception(Network network, Predicate<Envelope> chosen, Treatment treatment, Duration delay) {
    this.network = network;
    this.chosen = chosen;
    this.treatment = treatment;
    this.delay = delay;
  }

  /** How many messages it has applied to. */
  public int caught() {
    return caught;
  }

  /** Withdraws the order, and sends what it held on its way. */
  public void end() {
    network.end(this);
  }
}
