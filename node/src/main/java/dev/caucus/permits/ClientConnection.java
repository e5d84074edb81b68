package dev.caucus.permits;

import dev.caucus.machine.NodeId;
import dev.caucus.permits.PermitMessage.Answers;
import dev.caucus.permits.PermitMessage.Requests;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A simulated client's session with one node. Like a real one, it dies with that node's boot. */
final class ClientConnection {
  final NodeId node;
  final long session;
  ClientLease lease;
  long heardAt;
  private final StreamEnd<Request> end = new StreamEnd<>();
  private @Nullable Long bootId;

  ClientConnection(NodeId node, long session, long now) {
    this.node = node;
    this.session = session;
    lease = ClientLease.none(now);
    heardAt = now;
  }

  Requests wrap(Request request) {
    return new Requests(session, end.first(), end.received(), end.append(request));
  }

  List<Answer> unwrap(Answers sent, long now) {
    if (sent.session() != session || (bootId != null && bootId != sent.bootId())) {
      return List.of();
    }
    bootId = sent.bootId();
    heardAt = now;
    return end.accept(sent.first(), sent.received(), sent.answers());
  }
}
