package dev.caucus.permits;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.permits.PermitMessage.Answers;
import dev.caucus.permits.PermitMessage.Requests;
import dev.caucus.permits.Request.Disconnect;
import dev.caucus.permits.Request.Drain;
import dev.caucus.permits.Request.Revoke;
import dev.caucus.quorum.LeaseTiming;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A voter with the connections and the operator that a daemon would give it. */
final class SimulatedVoter extends PermitsVoter {
  private static final String DISCONNECT = "disconnect";
  private static final String REVOKE = "revoke";
  private static final String DRAIN = "drain-for-a-lease";

  static final List<String> ACTIONS = List.of(DISCONNECT, REVOKE, DRAIN);

  private final Map<Long, Connection> connections = new LinkedHashMap<>();

  SimulatedVoter(Place place) {
    super(place);
  }

  @Override
  protected void onMessage(NodeId from, PermitMessage message) {
    if (!(message instanceof Requests sent)) {
      super.onMessage(from, message);
      return;
    }
    Connection connection = connections.computeIfAbsent(sent.session(), id -> new Connection(from));
    for (Request request : connection.end.accept(sent.first(), sent.received(), sent.requests())) {
      if (connection.open) {
        connection.open = !(request instanceof Disconnect);
        super.onInput(request);
      }
    }
  }

  @Override
  protected void onInput(Object input) {
    if (input.equals(DISCONNECT)) {
      connections.forEach(this::disconnect);
    } else if (input.equals(REVOKE)) {
      super.onInput(new Revoke(Workload.MAIN_LOCK, Revoke.EVERY_SLOT));
    } else if (input.equals(DRAIN)) {
      setTimer(Timer.END_DRAIN, setup().get(LeaseTiming.LEASE));
      super.onInput(new Drain(true));
    } else {
      super.onInput(input);
    }
  }

  private void disconnect(long session, Connection connection) {
    connection.open = false;
    super.onInput(new Disconnect(session));
  }

  @Override
  protected void onTimer(Enum<?> timer) {
    if (timer == Timer.END_DRAIN) {
      super.onInput(new Drain(false));
    } else {
      super.onTimer(timer);
    }
  }

  @Override
  void answer(Answer answer) {
    Connection connection = connections.get(answer.session());
    if (connection == null) {
      super.answer(answer);
    } else if (connection.open) {
      StreamEnd<Answer> end = connection.end;
      send(
          connection.client,
          new Answers(
              answer.session(), station.bootId(), end.first(), end.received(), end.append(answer)));
    }
  }

  private static final class Connection {
    final NodeId client;
    final StreamEnd<Answer> end = new StreamEnd<>();
    boolean open = true;

    Connection(NodeId client) {
      this.client = client;
    }
  }

  private enum Timer {
    END_DRAIN
  }
}
