package dev.caucus.daemon;

import dev.caucus.transport.Loop;
import dev.caucus.v1.Description;
import io.grpc.stub.ServerCallStreamObserver;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends a process's description to those who watch it, whenever it differs from their last. */
final class StatusBoard {
  private final Loop loop;
  private final List<Watcher> watchers = new CopyOnWriteArrayList<>();

  StatusBoard(Loop loop) {
    this.loop = loop;
  }

  /** Callable from any thread, and from inside a handler. */
  void mayHaveChanged() {
    if (!watchers.isEmpty()) {
      loop.execute(() -> watchers.forEach(Watcher::refresh));
    }
  }

  void watch(ServerCallStreamObserver<Description> out, Supplier<Description> description) {
    Watcher watcher = new Watcher(out, description);
    watchers.add(watcher);
    out.setOnCancelHandler(() -> watchers.remove(watcher));
    out.setOnReadyHandler(watcher::refresh);
    watcher.refresh();
  }

  private static final class Watcher {
    private final ServerCallStreamObserver<Description> out;
    private final Supplier<Description> description;
    private @Nullable Description sent;

    Watcher(ServerCallStreamObserver<Description> out, Supplier<Description> description) {
      this.out = out;
      this.description = description;
    }

    void refresh() {
      Description now = description.get();
      if (!now.equals(sent) && out.isReady()) {
        sent = now;
        out.onNext(now);
      }
    }
  }
}
