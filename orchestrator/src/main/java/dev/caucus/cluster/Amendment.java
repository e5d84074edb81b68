package dev.caucus.cluster;

import dev.caucus.machine.InputException;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.wire.Graphs;
import java.util.List;

/**
 * What a repeated {@code init} makes of a cluster that exists.
 *
 * @param listed the members as the operator lists them now
 * @param found what each of those says of itself
 */
record Amendment(Membership known, List<Member> listed, List<Description> found) {
  /** The known membership itself if nothing changes, and otherwise its next revision. */
  Membership apply(Founding.Request request) {
    if (!Members.names(Members.nodes(known))
        .equals(Members.names(listed.stream().filter(Members::isNode).toList()))) {
      throw new InputException(
          "The topology has other nodes than the cluster, or another order; leave it out, since a cluster keeps its nodes.");
    }
    // Only a rise counts, so that a script that repeats the option cannot found a wiped node again.
    boolean refounds = request.termAbove().orElse(0) > known.getTermAbove();
    Membership.Builder amended = known.toBuilder();
    for (int i = 0; i < listed.size(); i++) {
      seat(amended, i, refounds);
    }
    request.topology().ifPresent(topology -> amended.setGraph(Graphs.graph(topology)));
    request.lease().ifPresent(lease -> amended.setLeaseNanos(lease.toNanos()));
    if (refounds) {
      amended.setTermAbove(checked(request.termAbove().orElseThrow()));
    }
    if (refounds || amended.getLeaseNanos() != known.getLeaseNanos()) {
      amended.setFormerLeaseNanos(longestLeaseInForce());
    }
    return amended.build().equals(known)
        ? known
        : amended.setRevision(known.getRevision() + 1).build();
  }

  private void seat(Membership.Builder amended, int position, boolean refounds) {
    Member member = listed.get(position);
    Description process = found.get(position);
    boolean blank = process.getClusterId().isEmpty();
    if (!blank && !process.getName().equals(member.getName())) {
      throw new InputException(
          "%s is '%s', but is listed in the place of '%s'; list the addresses in the cluster's order."
              .formatted(member.getAddress(), process.getName(), member.getName()));
    }
    if (position == amended.getMembersCount()) {
      amended.addMembers(member);
    }
    Member.Builder seat = amended.getMembersBuilder(position);
    if (blank && !refounds && !seat.getAddress().equals(member.getAddress())) {
      throw new InputException(
          "%s is at %s, and the process at %s is blank; if the first is lost for good, use `caucus replace`."
              .formatted(Members.capitalised(member), seat.getAddress(), member.getAddress()));
    }
    seat.setAddress(member.getAddress());
    Blueprint.requireNotReplaced(seat.build(), process);
    if (refounds) {
      seat.setFoundingDirectory(process.getDirectory());
      seat.setSeating(seat.getSeating() + (blank ? 1 : 0));
    }
  }

  private long checked(long termAbove) {
    for (Description process : found) {
      long seen = Math.max(process.getService().getPromised(), process.getService().getTerm());
      if (seen > termAbove) {
        throw new InputException(
            "Node %s has seen term %d; give a --term-above higher than every term used."
                .formatted(process.getName(), seen));
      }
    }
    return termAbove;
  }

  /** A cluster that is ready under its present lease has waited out the one before. */
  private long longestLeaseInForce() {
    boolean outlasted =
        found.stream()
            .filter(process -> process.getRole() == Member.Role.NODE)
            .allMatch(node -> node.getService().getReady() && node.getMembership().equals(known));
    return Math.max(known.getLeaseNanos(), outlasted ? 0 : known.getFormerLeaseNanos());
  }
}
