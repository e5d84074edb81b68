package dev.caucus.sim;

/** An event of a process's own: its start, a timer, a finished save or a look at a watched peer. */
final class Alarm extends Event {
  private final Runnable action;
  private final int life;
  private boolean cancelled;

  Alarm(SimProcess target, Runnable action) {
    super(target);
    this.action = action;
    this.life = target.life();
  }

  void cancel() {
    cancelled = true;
  }

  @Override
  void happen() {
    action.run();
  }

  @Override
  boolean isCancelled() {
    return cancelled || life != target.life();
  }
}
