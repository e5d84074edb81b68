package dev.caucus.sim;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Fault;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Uncounted;
import dev.caucus.machine.Watch;
import dev.caucus.topology.Generators;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** An algorithm whose machines do what a test tells them, and note what happens to them. */
class Puppet implements Algorithm {
  sealed interface Message {}

  record Note(int number) implements Message {}

  record Aside() implements Message, Uncounted {}

  enum Timer {
    ALARM
  }

  /** An input that runs inside the machine's handler. */
  interface Order extends Consumer<Node> {}

  private final Set<Fault> tolerated;

  Puppet(Fault... tolerated) {
    this.tolerated = Set.of(tolerated);
  }

  Simulation.Builder on(int nodes) {
    return Simulation.of(Setup.of(this, Generators.generate("ring:" + nodes, 1)));
  }

  static void order(SimProcess process, Order order) {
    process.input(order);
  }

  static Node node(SimProcess process) {
    return process.machine(Node.class);
  }

  @Override
  public String name() {
    return "puppet";
  }

  @Override
  public Shape shape() {
    return Shape.RING;
  }

  @Override
  public Class<?> messageType() {
    return Message.class;
  }

  @Override
  public Machine<?> newMachine(Place place) {
    return new Node(place);
  }

  @Override
  public boolean hasEnded(Setup setup, List<Report> reports) {
    return true;
  }

  @Override
  public Set<Fault> tolerates() {
    return tolerated;
  }

  static final class Node extends Machine<Message> {
    final List<Integer> heard = new ArrayList<>();
    final List<Long> alarms = new ArrayList<>();
    final List<Suspicion> suspicions = new ArrayList<>();
    transient Consumer<Note> reply = note -> {};
    boolean started;

    Node(Place place) {
      super(place);
    }

    void tell(SimProcess receiver, int... numbers) {
      for (int number : numbers) {
        send(receiver.id(), new Note(number));
      }
    }

    void whisper(SimProcess receiver) {
      send(receiver.id(), new Aside());
    }

    void setAlarm(Duration delay) {
      setTimer(Timer.ALARM, delay);
    }

    void cancelAlarm() {
      cancelTimer(Timer.ALARM);
    }

    void store(int number) {
      save(new Note(number));
    }

    Note stored() {
      return saved(Note.class);
    }

    void proclaim(int number) {
      announce(new Note(number));
    }

    void follow(SimProcess peer, Watch.Question question) {
      watch(peer.id(), question);
    }

    void lead() {
      setLeader(self());
    }

    @Override
    protected void onStart() {
      started = true;
    }

    @Override
    protected void onInput(Object input) {
      ((Order) input).accept(this);
    }

    @Override
    protected void onMessage(NodeId from, Message message) {
      if (message instanceof Note note) {
        heard.add(note.number());
        reply.accept(note);
      }
    }

    @Override
    protected void onTimer(Enum<?> timer) {
      alarms.add(nowNanos());
    }

    @Override
    protected void onSuspicion(Suspicion suspicion) {
      suspicions.add(suspicion);
    }
  }
}
