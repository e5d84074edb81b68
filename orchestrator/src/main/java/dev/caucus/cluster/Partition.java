package dev.caucus.cluster;

import dev.caucus.machine.InputException;
import dev.caucus.v1.CutRequest;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Groups of members that cannot hear each other.
 *
 * @param sides each member's group, in listed order
 */
record Partition(List<Integer> sides) {
  /** No link has been cut since the cluster started, so there is nothing to restore either. */
  static final Partition NEVER = new Partition(List.of());

  private static final int EVERY_SIDE = -1;

  /** Nodes in no group form one more. A server or oracle in no group stays linked to all. */
  static Partition of(Membership membership, List<List<Member>> groups) {
    List<Integer> sides = new ArrayList<>();
    for (Member member : membership.getMembersList()) {
      List<List<Member>> found = groups.stream().filter(group -> group.contains(member)).toList();
      if (found.size() > 1) {
        throw new InputException(
            "Two groups hold " + Members.title(member) + "; put each in one group only.");
      }
      int otherwise = Members.isNode(member) ? groups.size() : EVERY_SIDE;
      sides.add(found.isEmpty() ? otherwise : groups.indexOf(found.getFirst()));
    }
    return new Partition(sides);
  }

  static Partition parse(String text) {
    return text.isEmpty()
        ? NEVER
        : new Partition(Arrays.stream(text.split(",")).map(Integer::valueOf).toList());
  }

  String format() {
    return sides.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  boolean cutsAnything() {
    return sides.stream().filter(side -> side != EVERY_SIDE).distinct().count() > 1;
  }

  CutRequest cutFor(Membership membership, Member member) {
    int own = sideAt(membership.getMembersList().indexOf(member));
    CutRequest.Builder cut = CutRequest.newBuilder();
    for (int i = 0; i < membership.getMembersCount(); i++) {
      if (own != EVERY_SIDE && sideAt(i) != EVERY_SIDE && sideAt(i) != own) {
        String name = membership.getMembers(i).getName();
        cut.addDeafTo(name).addMuteTo(name);
      }
    }
    return cut.build();
  }

  private int sideAt(int position) {
    return position >= 0 && position < sides.size() ? sides.get(position) : EVERY_SIDE;
  }
}
