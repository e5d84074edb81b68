package dev.caucus.sim;

/** Something that will happen to one process. */
abstract class Event {
  final SimProcess target;

  Event(SimProcess target) {
    this.target = target;
  }

  /** Called only while the target runs. */
  abstract void happen();

  /** Called in place of {@link #happen} if the target has crashed. */
  void miss() {}

  /** A cancelled event neither happens nor keeps the run from being quiet. */
  boolean isCancelled() {
    return false;
  }
}
