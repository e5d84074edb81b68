package dev.caucus.sim;

import java.time.Duration;

/**
 * The chances that a message is lost, that it is duplicated, and that it is delayed. Other messages
 * overtake a delayed one.
 */
public record Noise(double loss, double duplication, double delay, Duration longestDelay) {
  public static final Noise NONE = new Noise(0, 0, 0, Duration.ZERO);
}
