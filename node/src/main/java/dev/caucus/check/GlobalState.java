package dev.caucus.check;

import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The state of a whole run as one reusable row of numbers: the counters, the local state of each
 * process, then the messages in flight, by channel and oldest first.
 */
@SuppressWarnings("EnumOrdinal") // The row never outlives the JVM.
final class GlobalState implements Invariant.World {
  private static final int FIRST_PROCESS = Counter.values().length;

  private final Setup setup;
  private final LocalStates locals;
  private final int firstMessage;
  private int[] words;
  private int length;
  private long hash;

  GlobalState(Setup setup, LocalStates locals) {
    this.setup = setup;
    this.locals = locals;
    this.firstMessage = FIRST_PROCESS + setup.processes().size();
    this.words = new int[firstMessage];
    this.length = firstMessage;
  }

  int[] words() {
    return words;
  }

  int length() {
    return length;
  }

  /** Call when the row is final. */
  void seal() {
    hash = Hashing.of(words, length);
  }

  /** As of the last {@link #seal}. */
  long hash() {
    return hash;
  }

  /** Makes the row that long, and returns it for the caller to fill. */
  int[] resize(int newLength) {
    if (newLength > words.length) {
      words = Arrays.copyOf(words, 2 * newLength);
    }
    length = newLength;
    return words;
  }

  void copyFrom(GlobalState other) {
    System.arraycopy(other.words, 0, resize(other.length), 0, other.length);
  }

  void set(Counter counter, int value) {
    words[counter.ordinal()] = value;
  }

  int get(Counter counter) {
    return words[counter.ordinal()];
  }

  void increment(Counter counter) {
    words[counter.ordinal()]++;
  }

  LocalState local(NodeId process) {
    return locals.state(words[FIRST_PROCESS + process.index()]);
  }

  void setLocal(LocalState state) {
    words[FIRST_PROCESS + state.self().index()] = state.id;
  }

  boolean isUp(NodeId process) {
    return local(process).process.isUp();
  }

  int messageCount() {
    return length - firstMessage;
  }

  Envelope message(int position) {
    return locals.envelope(words[firstMessage + position]);
  }

  void add(Envelope envelope) {
    int position = messageCount();
    resize(length + 1);
    for (; position > 0 && message(position - 1).channel > envelope.channel; position--) {
      words[firstMessage + position] = words[firstMessage + position - 1];
    }
    words[firstMessage + position] = envelope.id;
  }

  void remove(int position) {
    int at = firstMessage + position;
    length--;
    System.arraycopy(words, at + 1, words, at, length - at);
  }

  void removeAllTo(NodeId receiver) {
    for (int position = messageCount() - 1; position >= 0; position--) {
      if (message(position).to.equals(receiver)) {
        remove(position);
      }
    }
  }

  @Override
  public Setup setup() {
    return setup;
  }

  @Override
  public List<Machine<?>> machines() {
    List<Machine<?>> machines = new ArrayList<>(firstMessage - FIRST_PROCESS);
    for (int at = FIRST_PROCESS; at < firstMessage; at++) {
      HostedProcess process = locals.state(words[at]).process;
      if (process.isUp()) {
        machines.add(process.machine());
      }
    }
    return machines;
  }

  @Override
  public List<Record> messagesInFlight() {
    List<Record> messages = new ArrayList<>(messageCount());
    for (int position = 0; position < messageCount(); position++) {
      messages.add(message(position).arrival.message());
    }
    return messages;
  }

  /** What a run has used up so far. */
  enum Counter {
    CRASHES,
    RESTARTS,
    FALSE_SUSPICIONS,
    INPUTS
  }
}
