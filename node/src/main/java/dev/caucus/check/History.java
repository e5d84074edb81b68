package dev.caucus.check;

import dev.caucus.machine.Machine;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.Monitored;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows one execution to the algorithm's monitor, if it has one. */
final class History implements Execution.Observer, Monitor.Run {
  private final Execution execution;
  private @Nullable Monitor monitor;
  private @Nullable Finding finding;

  History(Setup setup) {
    execution = new Execution(setup, this);
    if (setup.algorithm() instanceof Monitored monitored) {
      monitor = monitored.newMonitor(this);
    }
  }

  Execution execution() {
    return execution;
  }

  /** The monitor's first complaint. */
  @Nullable Finding finding() {
    return finding;
  }

  @Override
  public void handled(
      Move move, HostedProcess process, long messageId, List<Execution.Message> sent) {
    if (monitor == null) {
      return;
    }
    if (move.event() == Event.Simple.RESTART) {
      monitor.restarted(process.self(), false);
    }
    for (Record announcement : process.announced()) {
      monitor.announced(process.self(), announcement);
    }
    monitor.stepped(process.machine());
  }

  @Override
  public void disturbed(Move move) {
    if (monitor != null && move.event() == Event.Simple.CRASH) {
      monitor.crashed(move.process());
    }
  }

  @Override
  public void fail(String sentence) {
    if (finding == null) {
      finding = new Finding(Property.HISTORY, sentence);
    }
  }

  @Override
  public long nowNanos() {
    return execution.nowNanos();
  }

  /** All processes read the one true clock here. */
  @Override
  public long trueTimeOf(NodeId process, long clockValue) {
    return clockValue;
  }

  @Override
  public Setup setup() {
    return execution.setup();
  }

  @Override
  public List<Machine<?>> machines() {
    return execution.machines();
  }

  @Override
  public List<Record> messagesInFlight() {
    return execution.messagesInFlight();
  }
}
