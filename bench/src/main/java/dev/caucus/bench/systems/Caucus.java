package dev.caucus.bench.systems;

import dev.caucus.bench.clients.Contender;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import java.util.List;

/** Nodes as hosts run them: {@code caucus node}, then {@code caucus init}. */
public class Caucus implements Contestant.WithCommand {
  public static final int DEFAULT_LEASE_MILLIS = 5_000;

  private final int leaseMillis;

  public Caucus(int leaseMillis) {
    this.leaseMillis = leaseMillis;
  }

  @Override
  public Child member(Rig rig, List<Integer> ports, int position) {
    return rig.caucus("node", "--allow-faults", "--listen", Rig.address(ports.get(position)))
        .with("--data", rig.path("data"), "--credentials", rig.credentials());
  }

  @Override
  public void found(Rig rig, List<Integer> ports) {
    rig.caucus("init", "--lease", leaseMillis + "ms", "--credentials", rig.credentials())
        .with(ports.stream().map(Rig::address).toArray())
        .run();
  }

  /** A command for the cluster of the node at that port. */
  public static Child command(Rig rig, int port, Object... words) {
    return rig.caucus(words)
        .env("CAUCUS_ENDPOINTS", Rig.address(port))
        .env("CAUCUS_CREDENTIALS", rig.credentials());
  }

  @Override
  public String claim() {
    return "quorum-bully election: ";
  }

  @Override
  public String greeting() {
    return "Linked to node";
  }

  @Override
  public Contender contender(Rig rig, int port) {
    return Contender.start(rig, "caucus", Rig.address(port), rig.credentials());
  }

  @Override
  public Child lockCommand(Rig rig, int port, String lock) {
    return command(rig, port, "lock", lock, "--");
  }

  @Override
  public String toString() {
    return "Caucus, " + leaseMillis + " ms";
  }

  /** The textbook election, laid over the same nodes, with its default patience. */
  public static final class Bully extends Caucus {
    public Bully() {
      super(1_000);
    }

    @Override
    public void found(Rig rig, List<Integer> ports) {
      super.found(rig, ports);
      command(rig, ports.getFirst(), "elect", "bully").run();
    }

    @Override
    public String claim() {
      return " bully election: ";
    }

    @Override
    public String toString() {
      return "Caucus bully, 500 ms";
    }
  }
}
