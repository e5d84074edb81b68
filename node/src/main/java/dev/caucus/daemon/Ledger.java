package dev.caucus.daemon;

import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import dev.caucus.v1.Breakpoint;
import dev.caucus.v1.Envelope;
import dev.caucus.v1.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one process has sent and received in a run, and the breakpoints set on those counts. */
final class Ledger {
  private final List<String> typeNames;
  private final long[] sentByType;
  private final long[] receivedByType;
  private final long[] lastSentTo;
  private final long[] lastReceivedFrom;
  private final List<Breakpoint> breakpoints = new ArrayList<>();
  private long depth;
  private long deepest;
  private long steps;
  private long firstStepNanos;
  private long lastStepNanos;

  Ledger(List<Class<?>> types, int processes) {
    typeNames = types.stream().map(MessageTypes::name).toList();
    sentByType = new long[types.size()];
    receivedByType = new long[types.size()];
    lastSentTo = new long[processes];
    lastReceivedFrom = new long[processes];
  }

  void onStep(long nowNanos) {
    if (steps++ == 0) {
      firstStepNanos = nowNanos;
    }
    lastStepNanos = nowNanos;
  }

  /** Returns the message's causal depth. One that is not counted lengthens no chain. */
  long onSent(int type, boolean counted) {
    sentByType[type]++;
    long sentDepth = counted ? depth + 1 : depth;
    deepest = Math.max(deepest, sentDepth);
    return sentDepth;
  }

  void onItsWay(NodeId to, long id) {
    lastSentTo[to.index()] = id;
  }

  /** Whatever was on the link will not arrive. */
  void onOutage(NodeId peer) {
    lastSentTo[peer.index()] = 0;
  }

  /** The message has left its channel, whether or not the machine gets it. */
  void onArrived(NodeId from, Envelope message) {
    lastReceivedFrom[from.index()] = message.getId();
  }

  void onHandled(Envelope message) {
    receivedByType[message.getType()]++;
    depth = Math.max(depth, message.getDepth());
  }

  boolean hasSentTo(NodeId peer) {
    return lastSentTo[peer.index()] != 0;
  }

  void add(Breakpoint breakpoint) {
    breakpoints.add(breakpoint);
  }

  void clearBreakpoints() {
    breakpoints.clear();
  }

  /** Each breakpoint is reached once. */
  boolean reachesBreakpoint() {
    return !breakpoints.isEmpty() && breakpoints.removeIf(this::isReached);
  }

  void fill(Reading.Builder reading) {
    Arrays.stream(sentByType).forEach(reading::addSentByType);
    Arrays.stream(lastSentTo).forEach(reading::addLastSentTo);
    Arrays.stream(lastReceivedFrom).forEach(reading::addLastReceivedFrom);
    reading.setSteps(steps).setCausalDepth(deepest).setActiveNanos(lastStepNanos - firstStepNanos);
  }

  private boolean isReached(Breakpoint breakpoint) {
    int type = typeNames.indexOf(breakpoint.getMessageType());
    long[] counts = breakpoint.getReceived() ? receivedByType : sentByType;
    return type >= 0 && counts[type] >= breakpoint.getCount();
  }
}
