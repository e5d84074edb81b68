package dev.caucus.check;

import dev.caucus.machine.NodeId;

/** One distinct message on one channel. There is one object for each, so identity is equality. */
final class Envelope {
  final int id;
  final NodeId to;
  final Event.Receive arrival;

  /** The same for all envelopes of one sender and receiver. */
  final int channel;

  Envelope(int id, NodeId to, Event.Receive arrival, int processCount) {
    this.id = id;
    this.to = to;
    this.arrival = arrival;
    this.channel = arrival.from().index() * processCount + to.index();
  }
}
