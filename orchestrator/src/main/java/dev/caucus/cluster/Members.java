package dev.caucus.cluster;

import dev.caucus.machine.NodeId;
import dev.caucus.quorum.Voters;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Questions about a membership, and how its members are named to people. */
public final class Members {
  /** The star's server and oracle, with no addresses yet. */
  static final List<Member> HELPERS =
      List.of(helper(Member.Role.SERVER), helper(Member.Role.ORACLE));

  private Members() {}

  public static List<Member> nodes(Membership membership) {
    return membership.getMembersList().stream().filter(Members::isNode).toList();
  }

  public static List<Member> voters(Membership membership) {
    List<Member> nodes = nodes(membership);
    List<NodeId> ids = new ArrayList<>();
    for (Member node : nodes) {
      ids.add(new NodeId(ids.size(), node.getId(), node.getName()));
    }
    return Voters.among(ids).byRank().stream().map(voter -> nodes.get(voter.index())).toList();
  }

  static int majority(Membership membership) {
    return voters(membership).size() / 2 + 1;
  }

  public static boolean isNode(Member member) {
    return member.getRole() == Member.Role.NODE;
  }

  /** node, server or oracle, which are also the commands that run them. */
  public static String word(Member.Role role) {
    return role.name().toLowerCase(Locale.ROOT);
  }

  private static Member helper(Member.Role role) {
    return Member.newBuilder().setName(word(role)).setRole(role).build();
  }

  /** Names a member's files and processes. A node's own name may hold any character. */
  static String key(Member member) {
    return isNode(member) ? "node" + member.getId() : word(member.getRole());
  }

  /** "node 3" or "the server". */
  public static String title(Member member) {
    return (isNode(member) ? "node " : "the ") + member.getName();
  }

  /** The title, to start a sentence with. */
  public static String capitalised(Member member) {
    return (isNode(member) ? "Node " : "The ") + member.getName();
  }

  public static String titles(List<Member> members) {
    return members.size() > 1 && members.stream().allMatch(Members::isNode)
        ? "nodes " + String.join(", ", names(members))
        : members.stream().map(Members::title).collect(Collectors.joining(", "));
  }

  public static List<String> names(List<Member> members) {
    return members.stream().map(Member::getName).toList();
  }
}
