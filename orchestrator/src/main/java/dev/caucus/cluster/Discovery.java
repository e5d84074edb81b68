package dev.caucus.cluster;

import dev.caucus.console.Failure;
import dev.caucus.machine.InputException;
import dev.caucus.transport.Address;
import dev.caucus.v1.Description;
import dev.caucus.v1.Membership;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Learns who listens at addresses that a user has given. */
final class Discovery {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private Discovery() {}

  /** The membership as the first member to answer has it. */
  static Membership membership(Connections connections, List<Address> endpoints) {
    try (Inquiry inquiry = connections.describe(endpoints)) {
      inquiry.await(PATIENCE, Discovery::isFromMember);
      for (Address endpoint : endpoints) {
        Answer answer = inquiry.answer(endpoint);
        if (answer.description() != null && isFromMember(answer)) {
          return answer.description().getMembership();
        }
      }
      for (Address endpoint : endpoints) {
        requireAccepted(endpoint, inquiry.answer(endpoint));
        if (inquiry.answer(endpoint).state() == Answer.State.UP) {
          throw new Failure(
              "The process at " + endpoint + " belongs to no cluster yet; run `caucus init`.");
        }
      }
      Address first = endpoints.getFirst();
      throw new Failure(
          "No endpoint answers (%s %s); start the nodes, or correct CAUCUS_ENDPOINTS."
              .formatted(first, inquiry.answer(first).problem()));
    }
  }

  /** Waits for a process that may still be starting. */
  static Description await(
      Connections connections, Address address, Duration limit, Consumer<String> progress) {
    Answer answer = connections.describe(address, PATIENCE);
    if (!isFinal(answer)) {
      progress.accept("Waiting for " + address + ", which " + answer.problem() + "...");
      answer =
          Waiting.until(limit, () -> connections.describe(address, PATIENCE), Discovery::isFinal);
    }
    requireAccepted(address, answer);
    if (answer.description() == null) {
      throw new Failure(
          "The process at %s %s; start it, or correct the address."
              .formatted(address, answer.problem()));
    }
    return answer.description();
  }

  private static boolean isFinal(Answer answer) {
    return answer.state() == Answer.State.UP || answer.refusesCredentials();
  }

  private static boolean isFromMember(Answer answer) {
    return answer.description() != null && !answer.description().getClusterId().isEmpty();
  }

  private static void requireAccepted(Address address, Answer answer) {
    if (answer.refusesCredentials()) {
      throw new InputException(
          "The process at %s %s; give the folder that its own --credentials names."
              .formatted(address, answer.problem()));
    }
  }
}
