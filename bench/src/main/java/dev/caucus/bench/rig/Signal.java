package dev.caucus.bench.rig;

/** The two ways in which a process fails. */
public enum Signal {
  SIGKILL,
  SIGSTOP;

  /** Gives the time at which it was sent. */
  public long send(Rig rig, ProcessHandle target) {
    if (this == SIGKILL) {
      long now = System.nanoTime();
      target.destroyForcibly();
      return now;
    }
    // A shell that is already waiting sends it without the delay of a process's start.
    Child shell = rig.program("sh", "-c", "echo ready; read -r pid; kill -STOP \"$pid\"").start();
    shell.await("ready");
    return shell.tell(target.pid());
  }
}
