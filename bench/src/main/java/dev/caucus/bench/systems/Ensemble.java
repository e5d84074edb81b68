package dev.caucus.bench.systems;

import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The running members of one system. */
public record Ensemble(Contestant system, List<Integer> ports, List<Child> members)
    implements AutoCloseable {
  /** Longer than a member that has come back takes to claim the lead, if it is going to. */
  private static final long CALM_MILLIS = 2_000;

  public record Claim(Child member, long nanos) {}

  /** Returns when one of them leads. */
  public static Ensemble start(Rig rig, Contestant system, int size) throws IOException {
    List<Integer> ports = rig.ports(size);
    List<Child> members = new ArrayList<>();
    for (int position = 0; position < size; position++) {
      members.add(system.member(rig, ports, position));
    }
    members.forEach(Child::start);
    Ensemble ensemble = new Ensemble(system, ports, members);
    system.found(rig, ports);
    ensemble.awaitClaim(ensemble.startedNanos());
    members.forEach(member -> member.await(system.greeting()));
    return ensemble;
  }

  public long startedNanos() {
    return members.stream().mapToLong(Child::startedNanos).min().orElseThrow();
  }

  /** Oldest first. */
  public List<Claim> claims(long sinceNanos) {
    return members.stream()
        .flatMap(
            member ->
                member.lines(system.claim(), sinceNanos).stream()
                    .map(line -> new Claim(member, line.nanos())))
        .sorted(Comparator.comparingLong(Claim::nanos))
        .toList();
  }

  public Claim awaitClaim(long sinceNanos) {
    return Rig.await("a leader of " + system, () -> claims(sinceNanos).stream().findFirst());
  }

  /** Waits for calm, and a random while more, so that a fault meets the heartbeats at any phase. */
  public Child settledLeader() {
    long since;
    do {
      since = System.nanoTime();
      Rig.sleepMillis(CALM_MILLIS + ThreadLocalRandom.current().nextInt(500));
    } while (!claims(since).isEmpty());
    return claims(startedNanos()).getLast().member();
  }

  public void restart(Child member) {
    member.close();
    member.start().await(system.greeting());
  }

  /** The port of the members in turn. */
  public int port(int turn) {
    return ports.get(turn % ports.size());
  }

  public List<ProcessHandle> processes() {
    return members.stream().map(Child::handle).toList();
  }

  @Override
  public void close() {
    members.forEach(Child::close);
  }
}
