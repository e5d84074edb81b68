package dev.caucus.cluster;

import dev.caucus.console.Failure;
import dev.caucus.credentials.Credentials;
import dev.caucus.machine.Durations;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import dev.caucus.transport.Address;
import dev.caucus.v1.ControlGrpc;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.wire.Graphs;
import io.grpc.ManagedChannel;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A running cluster as one command sees it. Several threads may use it. */
public final class Cluster implements AutoCloseable {
  /** Healthy processes answer within this, so only then is it worth asking who is paused. */
  private static final Duration GLANCE = Duration.ofMillis(150);

  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final int NAMES_SHOWN = 12;

  /** The home and launcher of a cluster that {@code up} started. */
  record Local(Home home, Launcher launcher) {}

  private final Connections connections;
  private final @Nullable Local local;
  private final Set<Address> silentLastTime = ConcurrentHashMap.newKeySet();
  private volatile Membership membership;

  Cluster(Connections connections, Membership membership, @Nullable Local local) {
    this.connections = connections;
    this.membership = membership;
    this.local = local;
  }

  /** The cluster that {@code up} started. Makes no call. */
  public static Cluster at(Home home) {
    HomeState state = home.running();
    return new Cluster(
        new Connections(Credentials.load(home.credentials())),
        state.membership(),
        new Local(home, Launcher.named(state.launcher(), home)));
  }

  /** Waits for a cluster that is still being started or founded. */
  public static Cluster await(Supplier<Cluster> connect, Duration limit) {
    Optional<Cluster> found = Waiting.until(limit, () -> attempt(connect), Optional::isPresent);
    return found.orElseGet(connect);
  }

  /** The cluster of the first endpoint to answer. */
  public static Cluster at(Access access) {
    Connections connections = new Connections(Credentials.load(access.credentials()));
    try {
      return new Cluster(connections, Discovery.membership(connections, access.endpoints()), null);
    } catch (RuntimeException e) {
      connections.close();
      throw e;
    }
  }

  public Membership membership() {
    return membership;
  }

  public List<Member> nodes() {
    return Members.nodes(membership);
  }

  public List<Member> voters() {
    return Members.voters(membership);
  }

  public Topology topology() {
    return Graphs.topology(membership);
  }

  public Duration lease() {
    return Duration.ofNanos(membership.getLeaseNanos());
  }

  public Credentials credentials() {
    return connections.credentials();
  }

  /** Present if {@code up} started the cluster, and so its processes can be signalled. */
  public Optional<Home> home() {
    return Optional.ofNullable(local).map(Local::home);
  }

  public Member member(String name) {
    List<String> names = Members.names(membership.getMembersList());
    if (names.contains(name)) {
      return membership.getMembers(names.indexOf(name));
    }
    if (name.equals("server") || name.equals("oracle")) {
      throw new InputException(
          "This cluster has no %s yet; %s."
              .formatted(
                  name,
                  local == null ? "add one with `caucus init`" : "`caucus elect star` starts one"));
    }
    String some = String.join(", ", names.subList(0, Math.min(NAMES_SHOWN, names.size())));
    throw new InputException(
        "There is no node '%s'; use one of %s%s."
            .formatted(name, some, names.size() > NAMES_SHOWN ? ", ..." : ""));
  }

  /** A member's name, or {@code leader} for that of the latest election, which may take a while. */
  public Member target(String word) {
    if (!word.equals("leader") || Members.names(nodes()).contains(word)) {
      return member(word);
    }
    Survey survey =
        Waiting.until(
            electionTime(),
            this::survey,
            seen ->
                seen.latest().leader() != null
                    || (seen.latest().isService() && !seen.hasMajority()));
    String leader = survey.latest().leader();
    if (leader == null) {
      throw new Failure("There is no leader now; name a node, or see `caucus status`.");
    }
    return member(leader);
  }

  /** Each word is a target, or several joined by commas. */
  public List<Member> targets(List<String> words) {
    List<String> names = Members.names(membership.getMembersList());
    return words.stream()
        .flatMap(word -> names.contains(word) ? Stream.of(word) : Stream.of(word.split(",", -1)))
        .map(this::target)
        .distinct()
        .toList();
  }

  /** Where the orchestrator reaches the member, which may not be where the others do. */
  public Address address(Member member) {
    return local == null ? Address.parse(member.getAddress()) : local.launcher().reach(member);
  }

  /** Ask again for each use: that redials a member that has come back. */
  public ManagedChannel channel(Member member) {
    return connections.channel(address(member));
  }

  /** With no deadline set. */
  public ControlGrpc.ControlBlockingStub control(Member member) {
    return ControlGrpc.newBlockingStub(channel(member));
  }

  /** Asks every member at once, and learns of a newer membership on the way. */
  public Survey survey() {
    Membership asked = membership;
    Survey survey = new Survey(asked, describe(asked.getMembersList()), this::address);
    for (Member member : survey.up()) {
      survey.description(member).map(Description::getMembership).ifPresent(this::adopt);
    }
    return membership.getRevision() == asked.getRevision() ? survey : survey();
  }

  /** The first survey that {@linkplain Survey#isReady() is ready}, or the last within the limit. */
  public Survey surveyWhenReady(Duration limit) {
    return Waiting.until(limit, this::survey, Survey::isReady);
  }

  /** The same, but fails if the cluster is not ready by then. */
  public Survey awaitReady(Duration limit) {
    Survey survey = surveyWhenReady(limit);
    if (!survey.isReady()) {
      throw new Failure(
          "The cluster is not ready after %s: %s. See `caucus status` and `caucus events`."
              .formatted(Durations.format(limit), survey.obstacle()));
    }
    return survey;
  }

  /** The pids of the members that run, by name, where the launcher knows them. */
  public Map<String, Long> pids() {
    Map<String, Long> pids = new HashMap<>();
    Map<String, Launcher.Running> running = running();
    for (Member member : membership.getMembersList()) {
      Launcher.Running process = running.get(Members.key(member));
      if (process != null) {
        pids.put(member.getName(), process.pid());
      }
    }
    return pids;
  }

  /** Makes sure that the membership has the star's server and oracle. */
  public void ensureHelpers() {
    new Processes(this).ensureHelpers();
  }

  public void crash(List<Member> members) {
    new Processes(this).signal(members, Launcher.Signal.KILL);
  }

  /** Kills those that run, starts all, and returns when each answers. */
  public void restart(List<Member> members) {
    new Processes(this).restart(members);
  }

  public void pause(List<Member> members) {
    new Processes(this).signal(members, Launcher.Signal.STOP);
  }

  public void resume(List<Member> members) {
    new Processes(this).resume(members);
  }

  /** Replaces any earlier partition. The nodes in no group form one more. */
  public void partition(List<List<Member>> groups) {
    new Links(this).partition(groups);
  }

  public void heal() {
    new Links(this).heal();
  }

  @Override
  public void close() {
    connections.close();
  }

  /** Ample for the boot wait, a lease that runs out and an election, on a busy machine. */
  public Duration electionTime() {
    long longestLease = Math.max(membership.getLeaseNanos(), membership.getFormerLeaseNanos());
    return Duration.ofNanos(longestLease).plus(lease().multipliedBy(3)).plusSeconds(10);
  }

  Connections connections() {
    return connections;
  }

  Optional<Local> local() {
    return Optional.ofNullable(local);
  }

  synchronized void adopt(Membership news) {
    if (news.getClusterId().equals(membership.getClusterId())
        && news.getRevision() > membership.getRevision()) {
      membership = news;
    }
  }

  private static Optional<Cluster> attempt(Supplier<Cluster> connect) {
    try {
      return Optional.of(connect.get());
    } catch (Failure notYet) {
      return Optional.empty();
    }
  }

  private Map<String, Launcher.Running> running() {
    return local == null ? Map.of() : local.launcher().running();
  }

  private Map<String, Answer> describe(List<Member> members) {
    Map<String, Answer> answers = new HashMap<>();
    try (Inquiry inquiry = connections.describe(members.stream().map(this::address).toList())) {
      if (!inquiry.await(GLANCE)) {
        giveUpOnHopeless(members, inquiry);
        // A local process that is not paused is only busy, and will answer.
        inquiry.await(local == null ? PATIENCE : Connections.CALL_LIMIT.dividedBy(2));
      }
      for (Member member : members) {
        Answer answer = inquiry.answer(address(member));
        answers.put(member.getName(), answer);
        if (answer.equals(Answer.SILENT) && local == null) {
          silentLastTime.add(address(member));
        } else {
          silentLastTime.remove(address(member));
        }
      }
    }
    return answers;
  }

  private void giveUpOnHopeless(List<Member> members, Inquiry inquiry) {
    Map<String, Launcher.Running> running = running();
    for (Member member : members) {
      Launcher.Running process = running.get(Members.key(member));
      if (process != null && process.paused()) {
        inquiry.giveUp(address(member), Answer.PAUSED);
      } else if (silentLastTime.contains(address(member))) {
        inquiry.giveUp(address(member), Answer.SILENT);
      }
    }
  }
}
