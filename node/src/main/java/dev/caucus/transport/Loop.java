package dev.caucus.transport;

import io.grpc.netty.shaded.io.netty.channel.EventLoop;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One thread that does network I/O, timers and handlers in turn. Nothing on it may block. */
public final class Loop implements Executor, AutoCloseable {
  private final EventLoop thread;

  public Loop(String name) {
    thread = new NioEventLoopGroup(1, new DefaultThreadFactory(name, true)).next();
  }

  public boolean isCurrent() {
    return thread.inEventLoop();
  }

  /** Runs the task after those before it. A closed loop drops it. */
  @Override
  public void execute(Runnable task) {
    try {
      thread.execute(task);
    } catch (RejectedExecutionException e) {
      // Whatever the task served has been closed with the loop.
    }
  }

  /** Runs the task at once if the caller is on the loop. */
  public void enter(Runnable task) {
    if (isCurrent()) {
      task.run();
    } else {
      execute(task);
    }
  }

  /** Call on the loop. The task never runs early. */
  public Alarm after(long delayNanos, Runnable task) {
    // A scheduled future would swallow what the task throws; as a plain task it is logged.
    Alarm alarm = new Alarm(task);
    alarm.scheduled = thread.schedule(() -> execute(alarm::ring), delayNanos, TimeUnit.NANOSECONDS);
    return alarm;
  }

  /** For libraries and callers that need Netty's own type, or a scheduled executor. */
  public EventLoop eventLoop() {
    return thread;
  }

  /** Closes its connections too. Waits briefly for that, unless called on the loop. */
  @Override
  public void close() {
    var closing = thread.parent().shutdownGracefully(0, 1, TimeUnit.SECONDS);
    if (!isCurrent()) {
      closing.awaitUninterruptibly(2, TimeUnit.SECONDS);
    }
  }

  /** A task that is waiting for its time. */
  public static final class Alarm {
    private final Runnable task;
    private @Nullable Future<?> scheduled;

    private Alarm(Runnable task) {
      this.task = task;
    }

    /** Call on the loop. The task will not run, even if its time has come. */
    public void cancel() {
      if (scheduled != null) {
        scheduled.cancel(false);
        scheduled = null;
      }
    }

    private void ring() {
      if (scheduled != null) {
        task.run();
      }
    }
  }
}
