package dev.caucus.bench.programs;

import dev.caucus.machine.Election;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Shape;

/** A ring election whose one message goes round long enough to be timed. Give it one initiator. */
public final class Laps implements Election {
  public static final int HOPS = 100_000;

  public sealed interface Message {}

  public record Token(NodeId leader, int hopsLeft) implements Message {}

  @Override
  public String name() {
    return "laps";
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
    return new Machine<Token>(place) {
      @Override
      protected void onStart() {
        send(next(), new Token(self(), HOPS - 1));
      }

      @Override
      protected void onMessage(NodeId from, Token token) {
        if (token.hopsLeft() < setup().nodes().size()) {
          setLeader(token.leader());
        }
        if (token.hopsLeft() > 0) {
          send(next(), new Token(token.leader(), token.hopsLeft() - 1));
        }
      }
    };
  }
}
