package dev.caucus.daemon;

import dev.caucus.store.StorageException;
import java.util.ArrayDeque;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Holds a machine's effects back, in order, while one of its saves is on its way to the disk. */
final class SaveBarrier {
  private static final int MOST_HELD = 200_000;

  private final Executor loop;
  private final Executor disk;
  private final Consumer<RuntimeException> stop;
  private final ArrayDeque<Runnable> held = new ArrayDeque<>();
  private boolean saving;

  /** A save that fails, or never ends, stops the node: its effects must not get out. */
  SaveBarrier(Executor loop, Executor disk, Consumer<RuntimeException> stop) {
    this.loop = loop;
    this.disk = disk;
    this.stop = stop;
  }

  void pass(Runnable effect) {
    if (!saving && held.isEmpty()) {
      effect.run();
    } else if (held.size() < MOST_HELD) {
      held.add(effect);
    } else {
      stop.accept(
          new StorageException(
              "The disk has stopped answering; repair it and start the node again."));
    }
  }

  void save(Runnable write) {
    pass(
        () -> {
          saving = true;
          disk.execute(() -> writeThenOpen(write));
        });
  }

  private void writeThenOpen(Runnable write) {
    try {
      write.run();
      loop.execute(this::open);
    } catch (StorageException e) {
      stop.accept(e);
    }
  }

  private void open() {
    saving = false;
    while (!saving && !held.isEmpty()) {
      held.remove().run();
    }
  }
}
