package dev.caucus.machine;

/** The kinds of failure that an algorithm can claim to tolerate. */
public enum Fault {
  CRASH,
  RESTART,
  PAUSE,
  /** Any set of links cut, in one direction or both. */
  PARTITION,
  /** Messages lost, duplicated, reordered or delayed for any time. */
  LOSS,
  /** Clocks that run up to 1% fast or slow. */
  DRIFT,
  /** A restart with nothing saved. */
  DISK_LOSS
}
