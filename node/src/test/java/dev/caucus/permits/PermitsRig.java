package dev.caucus.permits;

import dev.caucus.machine.Setup;
import dev.caucus.permits.Deed.Ending;
import dev.caucus.permits.Deed.Holds;
import dev.caucus.permits.Deed.Leaves;
import dev.caucus.quorum.Rig;
import dev.caucus.quorum.Standing;
import dev.caucus.sim.Envelope;
import dev.caucus.sim.SimProcess;
import dev.caucus.sim.Simulation;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A cluster that serves permits, with clients that do only what a script tells them. */
final class PermitsRig extends Rig {
  static final int CLIENTS = 6;

  private PermitsRig(Simulation.Builder builder) {
    super(builder);
  }

  static Setup setup(int nodes, int permits, int clients) {
    return setup(
        new Permits(),
        "complete:" + nodes,
        Map.of("permits", Integer.toString(permits), "clients", Integer.toString(clients)));
  }

  static PermitsRig founded(int nodes, long seed) {
    PermitsRig rig = new PermitsRig(Simulation.of(setup(nodes, 1, CLIENTS)).seed(seed));
    rig.clients().forEach(Client::leave);
    return rig;
  }

  static PermitsRig serving(int nodes, long seed) {
    PermitsRig rig = founded(nodes, seed);
    rig.warmUp(seed);
    return rig;
  }

  static PermitsRig serving(int nodes) {
    return serving(nodes, 1);
  }

  Client client(int number) {
    return new Client(sim.process("client" + number));
  }

  List<Client> clients() {
    return IntStream.rangeClosed(1, CLIENTS).mapToObj(this::client).toList();
  }

  /** A client that has just been granted the lock "job" at that node. */
  Client holder(int number, int node) {
    Client client = client(number).ask(node);
    await(client::holds, 0.1);
    return client;
  }

  /** A client whose request for the lock "job" has had time to reach every member. */
  Client waiter(int number, int node) {
    Client client = client(number).ask(node);
    pass(0.02);
    return client;
  }

  PermitsVoter voter(int node) {
    return node(node).machine(PermitsVoter.class);
  }

  Standing standing(int node) {
    return node(node).machine(PermitsView.class).standing(node(node).nowNanos());
  }

  Listing listing(int node) {
    return voter(node).listing(node(node).nowNanos());
  }

  int recoveries() {
    return events("recovery").size();
  }

  long holders() {
    return clients().stream().filter(Client::holds).count();
  }

  /** Messages of a channel that carry such a note. */
  static Predicate<Envelope> carrying(Class<? extends Note> type) {
    return envelope ->
        opened(envelope) instanceof PermitMessage.Data data
            && data.notes().stream().anyMatch(type::isInstance);
  }

  final class Client {
    final SimProcess process;

    private Client(SimProcess process) {
      this.process = process;
    }

    Client ask(int node) {
      return ask(node, "job", 1);
    }

    Client ask(int node, String lock, int permits) {
      process.input(new Errand(id(node), lock, permits, Errand.FOR_EVER, Errand.FOR_EVER));
      return this;
    }

    Client tryAt(int node, String lock, int permits) {
      process.input(new Errand(id(node), lock, permits, 0, Errand.FOR_EVER));
      return this;
    }

    void leave() {
      process.input(SimulatedClient.LEAVE);
    }

    boolean holds() {
      return latest() instanceof Holds permit && permit.deadlineNanos() - process.nowNanos() > 0;
    }

    Holds permit() {
      return (Holds) latest();
    }

    /** Null while its errand goes on. */
    Ending ending() {
      return latest() instanceof Leaves leaves ? leaves.ending() : null;
    }

    Predicate<Envelope> inbound() {
      return envelope -> envelope.to().equals(process.id());
    }

    private Record latest() {
      for (Heard each : heard().reversed()) {
        if (each.process().equals(process.id())) {
          return each.announcement();
        }
      }
      return null;
    }
  }
}
