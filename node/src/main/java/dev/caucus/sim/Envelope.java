package dev.caucus.sim;

import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;

/** A message on its way. */
public final class Envelope extends Event {
  final long id;
  final int depth;
  private final NodeId from;
  private final Record message;

  Envelope(long id, NodeId from, SimProcess target, Record message, int depth) {
    super(target);
    this.id = id;
    this.from = from;
    this.message = message;
    this.depth = depth;
  }

  public NodeId from() {
    return from;
  }

  public NodeId to() {
    return target.id();
  }

  public Record message() {
    return message;
  }

  public String type() {
    return MessageTypes.name(message.getClass());
  }

  boolean sharesChannelWith(Envelope other) {
    return from.equals(other.from) && to().equals(other.to());
  }

  @Override
  void happen() {
    target.receive(this);
  }

  @Override
  void miss() {
    target.lose(this);
  }
}
