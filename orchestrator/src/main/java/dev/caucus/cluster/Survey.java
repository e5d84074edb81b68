package dev.caucus.cluster;

import dev.caucus.transport.Address;
import dev.caucus.v1.Description;
import dev.caucus.v1.ElectionStatus;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.v1.ServiceStatus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What every member said at about one moment, and what follows from it. */
public final class Survey {
  private final Membership membership;
  private final Map<String, Answer> answers = new HashMap<>();
  private final Function<Member, Address> reach;

  /** The answers are by the name of the member that was asked. */
  Survey(Membership membership, Map<String, Answer> given) {
    this(membership, given, member -> Address.parse(member.getAddress()));
  }

  Survey(Membership membership, Map<String, Answer> given, Function<Member, Address> reach) {
    this.membership = membership;
    this.reach = reach;
    given.forEach((name, answer) -> answers.put(name, identified(name, answer)));
  }

  public Membership membership() {
    return membership;
  }

  /** Where the member was asked. For a container, that is its port on this machine. */
  public Address address(Member member) {
    return reach.apply(member);
  }

  public Answer answer(Member member) {
    return answer(member.getName());
  }

  public Answer.State state(Member member) {
    return answer(member).state();
  }

  public Optional<Description> description(Member member) {
    return Optional.ofNullable(answer(member).description());
  }

  public boolean isUp(Member member) {
    return state(member) == Answer.State.UP;
  }

  /** The members that answered, in listed order. */
  public List<Member> up() {
    return membership.getMembersList().stream().filter(this::isUp).toList();
  }

  public boolean isReady(Member node) {
    return said(node).getService().getReady();
  }

  /**
   * The cluster's own leader: the one that a majority of voters name, unless it is known not to.
   */
  public Leadership service() {
    List<Leadership> named = new ArrayList<>();
    for (Member voter : Members.voters(membership)) {
      ServiceStatus status = said(voter).getService();
      if (stillLeads(status.getLeader())) {
        named.add(new Leadership(Leadership.SERVICE, status.getLeader(), status.getTerm()));
      }
    }
    for (Leadership leadership : named) {
      if (Collections.frequency(named, leadership) >= Members.majority(membership)) {
        return leadership;
      }
    }
    return new Leadership(Leadership.SERVICE, null, 0);
  }

  /** The latest election. If `elect` held it, its leader is the one that most nodes name. */
  public Leadership latest() {
    ElectionStatus election = latestElection();
    if (isService(election)) {
      return service();
    }
    List<String> named = new ArrayList<>();
    for (Member node : Members.nodes(membership)) {
      named.add(leaderIn(election, node));
    }
    String leader = null;
    int most = 0;
    for (String name : named) {
      int count = Collections.frequency(named, name);
      if (!name.isEmpty() && count > most) {
        leader = name;
        most = count;
      }
    }
    return new Leadership(election.getAlgorithm(), leader, 0);
  }

  /** Whom one member names in the latest election. */
  public @Nullable String latestLeaderOf(Member member) {
    ElectionStatus election = latestElection();
    return isService(election) ? serviceLeaderOf(member) : orNull(leaderIn(election, member));
  }

  public @Nullable String serviceLeaderOf(Member member) {
    return orNull(said(member).getService().getLeader());
  }

  /** The names of those to which the member has cut its link, in either direction. */
  public List<String> cutFrom(Member member) {
    return Members.names(
        membership.getMembersList().stream().filter(other -> cuts(member, other)).toList());
  }

  /** Whether some voter has links, not cut, to a majority of voters that answer. */
  public boolean hasMajority() {
    List<Member> voters = Members.voters(membership).stream().filter(this::isUp).toList();
    for (Member voter : voters) {
      long linked =
          voters.stream().filter(other -> !cuts(voter, other) && !cuts(other, voter)).count();
      if (linked >= Members.majority(membership)) {
        return true;
      }
    }
    return false;
  }

  /** Whether there is a leader, and every node that answers and is linked to it is ready. */
  public boolean isReady() {
    String name = service().leader();
    List<Member> nodes = Members.nodes(membership);
    for (Member leader : nodes) {
      if (leader.getName().equals(name)) {
        return nodes.stream()
            .filter(node -> isUp(node) && !cuts(node, leader) && !cuts(leader, node))
            .allMatch(node -> isReady(node) && leader.getName().equals(serviceLeaderOf(node)));
      }
    }
    return false;
  }

  /** What keeps the cluster from being whole and ready, as a clause. */
  public String obstacle() {
    List<Member> nodes = Members.nodes(membership);
    for (Member node : nodes) {
      if (!isUp(node) && !hasMajority()) {
        return "there is no majority, and " + Members.title(node) + " " + answer(node).problem();
      }
    }
    if (!hasMajority()) {
      return "the partition leaves no majority";
    } else if (service().leader() == null) {
      return "there is no leader";
    }
    return "it is waiting for "
        + Members.titles(nodes.stream().filter(node -> !isReady(node)).toList());
  }

  private Answer answer(String name) {
    return answers.getOrDefault(name, Answer.SILENT);
  }

  private Description said(Member member) {
    return description(member).orElse(Description.getDefaultInstance());
  }

  private boolean stillLeads(String name) {
    Answer answer = answer(name);
    Description own = answer.description();
    return own == null
        ? !name.isEmpty() && answer.equals(Answer.SILENT)
        : own.getService().getLeader().equals(name);
  }

  private ElectionStatus latestElection() {
    ElectionStatus latest = ElectionStatus.getDefaultInstance();
    for (Member member : membership.getMembersList()) {
      if (said(member).getElection().getRun() > latest.getRun()) {
        latest = said(member).getElection();
      }
    }
    return latest;
  }

  private String leaderIn(ElectionStatus election, Member member) {
    ElectionStatus own = said(member).getElection();
    return own.getRun() == election.getRun() ? own.getLeader() : "";
  }

  private boolean cuts(Member member, Member other) {
    return said(member).getCut().getDeafToList().contains(other.getName())
        || said(member).getCut().getMuteToList().contains(other.getName());
  }

  /** Another process may have come to listen at a member's address. */
  private Answer identified(String name, Answer answer) {
    Description description = answer.description();
    if (description == null) {
      return answer;
    } else if (description.getClusterId().isEmpty()) {
      return Answer.unreachable("is blank; `caucus replace` makes it a member again");
    }
    return description.getClusterId().equals(membership.getClusterId())
            && description.getName().equals(name)
        ? answer
        : Answer.unreachable("has lost its address to another process");
  }

  private static boolean isService(ElectionStatus election) {
    return election.getRun() == 0 || election.getAlgorithm().equals(Leadership.SERVICE);
  }

  private static @Nullable String orNull(String name) {
    return name.isEmpty() ? null : name;
  }
}
