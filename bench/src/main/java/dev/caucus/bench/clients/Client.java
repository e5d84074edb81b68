package dev.caucus.bench.clients;

/** One system's client library, connected to one member. Any thread may use it. */
interface Client extends AutoCloseable {
  /** Waits for one of so many permits, or for {@link Workload#MUTEX}. */
  Held acquire(String name, int permits) throws Exception;

  /** The lease or session that the servers granted, which may not be the one asked for. */
  long timeoutMillis() throws Exception;

  /** A permit, which its own thread releases. */
  interface Held {
    void release() throws Exception;

    /** Runs the callback when the library first says that the work must stop. */
    void onLoss(Runnable callback);
  }
}
