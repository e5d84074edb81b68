package dev.caucus.sim;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One process's durable state, and the effects that wait for a save to finish. */
final class Disk {
  static final Duration USUAL_SAVE = Duration.ofMillis(2);

  private final SimProcess owner;
  private final Engine engine;
  private final ArrayDeque<Effect> waiting = new ArrayDeque<>();
  private Duration saveDuration = USUAL_SAVE;
  private @Nullable Record durable;
  private @Nullable Record unfinished;

  private sealed interface Effect {}

  private record Save(Record state) implements Effect {}

  private record Send(Envelope envelope) implements Effect {}

  private record Announce(Record announcement) implements Effect {}

  Disk(SimProcess owner, Engine engine) {
    this.owner = owner;
    this.engine = engine;
  }

  @Nullable Record durable() {
    return durable;
  }

  boolean isSaving() {
    return unfinished != null;
  }

  void setSaveDuration(Duration duration) {
    saveDuration = duration;
  }

  void save(Record state) {
    if (isSaving()) {
      waiting.add(new Save(state));
    } else {
      unfinished = state;
      engine.queue.add(engine.nowNanos() + saveDuration.toNanos(), new Alarm(owner, this::finish));
    }
  }

  void sendAfterSave(Envelope envelope) {
    waiting.add(new Send(envelope));
  }

  void announceAfterSave(Record announcement) {
    waiting.add(new Announce(announcement));
  }

  void crash(boolean keepUnfinishedSave) {
    if (keepUnfinishedSave && isSaving()) {
      durable = unfinished;
    }
    unfinished = null;
    forEachWaitingMessage(Event::miss);
    waiting.clear();
  }

  void wipe() {
    durable = null;
  }

  void forEachWaitingMessage(Consumer<Event> action) {
    for (Effect effect : waiting) {
      if (effect instanceof Send send) {
        action.accept(send.envelope);
      }
    }
  }

  private void finish() {
    durable = unfinished;
    unfinished = null;
    while (!isSaving() && !waiting.isEmpty()) {
      switch (waiting.remove()) {
        case Save next -> save(next.state);
        case Send send -> engine.network.transmit(send.envelope);
        case Announce announce -> engine.publish(owner.id(), announce.announcement);
      }
    }
  }
}
