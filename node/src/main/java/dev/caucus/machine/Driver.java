package dev.caucus.machine;

/** How a host hands events to a machine. The start rule lives here, so all hosts share it. */
public final class Driver {
  private Driver() {}

  /** Throws {@link InputException} if the algorithm's code gives no machine. */
  public static Machine<?> newMachine(Place place) {
    Machine<?> machine;
    try {
      machine = place.setup().algorithm().newMachine(place);
    } catch (RuntimeException e) {
      throw new InputException(
          "Correct newMachine or the machine's constructor. "
              + Failures.in("Making process " + place.self(), e),
          e);
    }
    if (machine == null) {
      throw new InputException("newMachine returns null; return a new machine for each process.");
    }
    return machine;
  }

  public static boolean isStartPending(Machine<?> machine) {
    return machine.startPending;
  }

  /** Does nothing unless the start is pending. */
  public static void start(Machine<?> machine) {
    if (machine.startPending) {
      machine.startPending = false;
      machine.onStart();
    }
  }

  public static void restart(Machine<?> fresh) {
    fresh.startPending = false;
    fresh.onRestart();
  }

  /** A host that records steps calls {@link #start} first, so that the start is a step apart. */
  @SuppressWarnings("unchecked") // Only machines of the same algorithm send to this one.
  public static void deliver(Machine<?> machine, NodeId from, Record message) {
    start(machine);
    ((Machine<Object>) machine).onMessage(from, message);
  }

  public static void fire(Machine<?> machine, Enum<?> timer) {
    machine.onTimer(timer);
  }

  public static void suspect(Machine<?> machine, Suspicion suspicion) {
    machine.onSuspicion(suspicion);
  }

  public static void input(Machine<?> machine, Object input) {
    start(machine);
    machine.onInput(input);
  }
}
