package dev.caucus.permits;

import dev.caucus.machine.Machine;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import dev.caucus.permits.Deed.Asks;
import dev.caucus.permits.Deed.Holds;
import dev.caucus.permits.Deed.Leaves;
import dev.caucus.quorum.LeadershipJudge;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a run of permits before its judges: three for safety always, one for service in a calm. */
final class PermitsJudge implements Monitor {
  private static final Optional<String> SERVICE = Optional.of("a permit for every client");
  private static final Optional<String> ENTRIES = Optional.of("the entries that were asked for");

  private final Run run;
  private final LeadershipJudge leadership;
  private final EpochJudge epochs;
  private final HoldingJudge holdings;
  private final Map<NodeId, Holds> held = new HashMap<>();
  private @Nullable ServiceJudge service;

  PermitsJudge(Run run) {
    this.run = run;
    leadership = new LeadershipJudge(run);
    epochs = new EpochJudge(run);
    holdings = new HoldingJudge(run);
  }

  @Override
  public void stepped(Machine<?> machine) {
    leadership.stepped(machine);
    if (machine instanceof PermitsVoter voter) {
      epochs.stepped(voter);
    }
    if (service != null) {
      service.look();
    } else if (leadership.isCalm()) {
      service = new ServiceJudge(run, holdings);
    }
  }

  @Override
  public void announced(NodeId process, Record announcement) {
    leadership.announced(process, announcement);
    switch (announcement) {
      case Asks asks when service != null -> service.asks(process, asks);
      case Holds permit -> holds(process, permit);
      case Leaves leaves -> leaves(process, leaves);
      default -> {}
    }
  }

  private void holds(NodeId client, Holds permit) {
    held.put(client, permit);
    if (holdings.holds(client, permit) && service != null) {
      service.enters(client);
    }
  }

  private void leaves(NodeId client, Leaves leaves) {
    Holds permit = held.remove(client);
    if (permit != null) {
      holdings.leaves(client, permit);
    }
    if (service != null) {
      service.leaves(client, leaves.ending());
    }
  }

  @Override
  public void crashed(NodeId process) {
    leadership.crashed(process);
    epochs.crashed(process);
    held.remove(process);
  }

  @Override
  public void restarted(NodeId process, boolean blank) {
    leadership.restarted(process, blank);
  }

  @Override
  public void demandProgress() {
    leadership.demandProgress();
    service = null;
  }

  @Override
  public Optional<String> awaited() {
    if (!leadership.promisesProgress()) {
      return Optional.empty();
    }
    Optional<String> leader = leadership.awaited();
    ServiceJudge judge = service;
    if (leader.isPresent() || judge == null) {
      return leader.isPresent() ? leader : SERVICE;
    }
    boolean anyClient = false;
    for (Machine<?> machine : run.machines()) {
      if (machine.self().isHelper()) {
        anyClient = true;
        if (!judge.hasServed(machine.self())) {
          return SERVICE;
        }
      }
    }
    boolean tooFew = anyClient && holdings.entries() < run.setup().get(Permits.ENTRIES);
    return tooFew ? ENTRIES : Optional.empty();
  }

  @Override
  public boolean survivesDiskLoss(NodeId process) {
    return leadership.survivesDiskLoss(process);
  }

  @Override
  public boolean progressesWithout(Set<NodeId> down) {
    return leadership.progressesWithout(down);
  }

  @Override
  public Outcome conclude(List<Report> reports) {
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("entries", holdings.entries());
    result.put("maxHolders", (long) holdings.mostHolders());
    result.put("epochs", (long) epochs.epochs());
    result.putAll(leadership.conclude(reports).result());
    String line =
        "%d entries in %d epochs, with at most %d inside at once."
            .formatted(holdings.entries(), epochs.epochs(), holdings.mostHolders());
    return new Outcome(null, result, List.of(new Outcome.Table(line, List.of(), List.of())));
  }
}
