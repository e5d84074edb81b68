package dev.caucus.bench.programs;

import io.jbotsim.core.Clock;
import io.jbotsim.core.ClockManager;
import io.jbotsim.core.Link;
import io.jbotsim.core.Message;
import io.jbotsim.core.Node;
import io.jbotsim.core.Topology;
import java.util.List;
import java.util.stream.Stream;

/** Chang and Roberts in JBotSim, with no radio and no pause between rounds. */
public final class JBotSimRing {
  private long messages;
  private boolean ended;

  private JBotSimRing() {}

  /** The argument is the ring's ids, with commas. Prints the messages and the nanoseconds. */
  public static void main(String[] arguments) {
    new JBotSimRing().elect(Stream.of(arguments[0].split(",")).map(Integer::valueOf).toList());
  }

  private void elect(List<Integer> ids) {
    Topology topology = new Topology();
    topology.disableWireless();
    topology.setClockModel(Stepper.class);
    // Otherwise each new node is measured against all the others.
    topology.setRefreshMode(Topology.RefreshMode.CLOCKBASED);
    List<Member> ring = ids.stream().map(Member::new).toList();
    ring.forEach(topology::addNode);
    for (int i = 0; i < ring.size(); i++) {
      ring.get(i).next = ring.get((i + 1) % ring.size());
      topology.addLink(new Link(ring.get(i), ring.get(i).next, Link.Orientation.DIRECTED));
    }
    topology.onClock();
    long begun = System.nanoTime();
    topology.start();
    while (!ended) {
      topology.getScheduler().onClock(topology, List.of());
    }
    System.out.println("elected " + messages + " " + (System.nanoTime() - begun));
  }

  private record Note(boolean end, int id) {}

  private final class Member extends Node {
    private final int own;
    private int highest;
    private Node next = this;

    Member(int own) {
      this.own = own;
    }

    @Override
    public void onStart() {
      pass(new Note(false, own));
    }

    @Override
    public void onMessage(Message message) {
      Note note = (Note) message.getContent();
      if (note.id() != own) {
        if (note.end() || note.id() > highest) {
          pass(note);
        }
      } else if (note.end()) {
        ended = true;
      } else {
        pass(new Note(true, own));
      }
    }

    private void pass(Note note) {
      highest = note.id();
      messages++;
      send(next, new Message(note));
    }
  }

  /** Leaves the rounds to the caller. */
  public static final class Stepper extends Clock {
    public Stepper(ClockManager manager) {
      super(manager);
    }

    @Override
    public int getTimeUnit() {
      return 0;
    }

    @Override
    public void setTimeUnit(int millis) {}

    @Override
    public boolean isRunning() {
      return true;
    }

    @Override
    public void start() {}

    @Override
    public void pause() {}

    @Override
    public void resume() {}
  }
}
