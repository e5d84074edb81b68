package dev.caucus.cluster;

import dev.caucus.machine.Durations;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.wire.Graphs;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** The rules for a new membership, which {@code up} and {@code init} share. */
final class Blueprint {
  private static final Duration SHORTEST_LEASE = Duration.ofMillis(50);
  private static final Duration LONGEST_LEASE = Duration.ofHours(1);

  /** A fence has 26 bits for the term, and a cluster needs room for its own elections. */
  private static final long HIGHEST_TERM_ABOVE = 60_000_000;

  private Blueprint() {}

  static Membership.Builder draft(Topology topology, List<Member> members, Duration lease) {
    return Membership.newBuilder()
        .setClusterId(UUID.randomUUID().toString())
        .setRevision(1)
        .addAllMembers(members)
        .setGraph(Graphs.graph(topology))
        .setLeaseNanos(lease.toNanos());
  }

  /** Names the present directories, one for each member, as those whose votes count at once. */
  static Membership founded(Membership draft, List<Description> descriptions) {
    Membership.Builder founded = draft.toBuilder();
    for (int i = 0; i < descriptions.size(); i++) {
      founded.getMembersBuilder(i).setFoundingDirectory(descriptions.get(i).getDirectory());
    }
    return founded.build();
  }

  static void requireUsableLease(Duration lease) {
    if (lease.compareTo(SHORTEST_LEASE) < 0 || lease.compareTo(LONGEST_LEASE) > 0) {
      throw new InputException(
          "A lease of %s is out of range; give one from 50ms to 1h."
              .formatted(Durations.format(lease)));
    }
  }

  static void requireUsableTerm(long termAbove) {
    if (termAbove < 0 || termAbove > HIGHEST_TERM_ABOVE) {
      throw new InputException(
          "--term-above %d is out of range; give a term (not a fence) from 0 to %d."
              .formatted(termAbove, HIGHEST_TERM_ABOVE));
    }
  }

  static void requireRole(Member member, Description process) {
    if (process.getRole() != member.getRole()) {
      throw new InputException(
          "The process at %s was started with `caucus %s`; give one started with `caucus %s`."
              .formatted(
                  member.getAddress(),
                  Members.word(process.getRole()),
                  Members.word(member.getRole())));
    }
  }

  /** A process that was replaced has missed the votes of its heir. */
  static void requireNotReplaced(Member seat, Description process) {
    for (Member own : process.getMembership().getMembersList()) {
      if (own.getName().equals(seat.getName())
          && own.getName().equals(process.getName())
          && own.getSeating() < seat.getSeating()) {
        throw new InputException(
            "The process at %s was '%s' until it was replaced; stop it, and empty its data directory."
                .formatted(seat.getAddress(), seat.getName()));
      }
    }
  }

  static void requireFreeNames(List<Member> nodes) {
    for (Member helper : Members.HELPERS) {
      if (Members.names(nodes).contains(helper.getName())) {
        throw new InputException(
            "A node is named '%s', as the star's own process is; rename it in the topology."
                .formatted(helper.getName()));
      }
    }
  }
}
