package dev.caucus.cluster;

import dev.caucus.credentials.Credentials;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import dev.caucus.topology.Generators;
import dev.caucus.transport.Address;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.wire.Graphs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Makes a cluster of processes that others have started. It founds one only if all are blank, and
 * otherwise completes or amends the cluster that they know, so it is safe to repeat.
 */
public final class Founding {
  private static final Duration DEFAULT_LEASE = Duration.ofSeconds(5);

  /**
   * What an operator asks for. What is absent takes its default, or stays as it is.
   *
   * @param helpers the server's address and the oracle's, or neither
   */
  public record Request(
      List<Address> nodes,
      List<Address> helpers,
      Optional<Topology> topology,
      Optional<Duration> lease,
      OptionalLong termAbove) {}

  public enum Change {
    FOUNDED,
    UPDATED,
    UNCHANGED
  }

  public record Result(Change change, Survey survey) {}

  private Founding() {}

  /** Waits up to the limit for each process to listen, and returns when the cluster is ready. */
  public static Result init(
      Request request, Path credentials, Duration limit, Consumer<String> progress) {
    validate(request);
    try (Connections connections = new Connections(Credentials.load(credentials))) {
      List<Address> addresses = new ArrayList<>(request.nodes());
      addresses.addAll(request.helpers());
      // The handshakes then overlap.
      addresses.forEach(address -> connections.channel(address).getState(true));
      List<Description> found = new ArrayList<>();
      for (Address address : addresses) {
        found.add(Discovery.await(connections, address, limit, progress));
      }
      requireDistinct(addresses, found);
      Optional<Membership> known = latestKnown(addresses, found);
      Topology topology =
          request
              .topology()
              .or(() -> known.map(Graphs::topology))
              .orElseGet(() -> Generators.generate("complete:" + request.nodes().size(), 0));
      List<Member> members = members(topology, request, found);
      Membership membership =
          known.isPresent()
              ? new Amendment(known.get(), members, found).apply(request)
              : Blueprint.founded(draft(topology, members, request), found);
      Cluster cluster = new Cluster(connections, membership, null);
      List<Member> listed = membership.getMembersList().subList(0, found.size());
      // Of two founders at once, the first process accepts one and stops the other.
      Calls.assign(cluster, membership, listed.subList(0, 1));
      Calls.assign(cluster, membership, listed.subList(1, listed.size()));
      progress.accept("Waiting for a leader...");
      return new Result(
          change(known, membership, found), Replacement.awaitJoined(cluster, listed, limit));
    }
  }

  private static void validate(Request request) {
    request.lease().ifPresent(Blueprint::requireUsableLease);
    request.termAbove().ifPresent(Blueprint::requireUsableTerm);
    request.topology().ifPresent(topology -> requireOneAddressEach(topology, request));
  }

  private static void requireOneAddressEach(Topology topology, Request request) {
    if (topology.size() != request.nodes().size()) {
      throw new InputException(
          "The cluster has %d nodes, and the addresses number %d; give one for each node, in their listed order."
              .formatted(topology.size(), request.nodes().size()));
    }
  }

  private static Membership draft(Topology topology, List<Member> members, Request request) {
    Duration lease = request.lease().orElse(DEFAULT_LEASE);
    return Blueprint.draft(topology, members, lease)
        .setTermAbove(request.termAbove().orElse(0))
        // There was a cluster before this one, and its clients may still be holding.
        .setFormerLeaseNanos(request.termAbove().isPresent() ? lease.toNanos() : 0)
        .build();
  }

  private static List<Member> members(Topology topology, Request request, List<Description> found) {
    requireOneAddressEach(topology, request);
    List<Member> members = new ArrayList<>(Graphs.members(topology));
    List<Address> addresses = new ArrayList<>(request.nodes());
    if (!request.helpers().isEmpty()) {
      Blueprint.requireFreeNames(members);
      members.addAll(Members.HELPERS);
      addresses.addAll(request.helpers());
    }
    for (int i = 0; i < members.size(); i++) {
      members.set(i, members.get(i).toBuilder().setAddress(addresses.get(i).toString()).build());
      Blueprint.requireRole(members.get(i), found.get(i));
    }
    return members;
  }

  private static void requireDistinct(List<Address> addresses, List<Description> found) {
    Map<String, Address> byDirectory = new HashMap<>();
    for (int i = 0; i < found.size(); i++) {
      Address twin = byDirectory.put(found.get(i).getDirectory(), addresses.get(i));
      if (twin != null) {
        throw new InputException(
            "%s and %s are one process, or have copies of one data directory; list each process once, each with a directory of its own."
                .formatted(twin, addresses.get(i)));
      }
    }
  }

  private static Optional<Membership> latestKnown(
      List<Address> addresses, List<Description> found) {
    int latest = -1;
    for (int i = 0; i < found.size(); i++) {
      Description next = found.get(i);
      if (next.getClusterId().isEmpty()) {
        continue;
      }
      if (latest >= 0 && !found.get(latest).getClusterId().equals(next.getClusterId())) {
        throw new InputException(
            "%s and %s belong to different clusters; list the members of one."
                .formatted(addresses.get(latest), addresses.get(i)));
      }
      if (latest < 0
          || next.getMembership().getRevision() > found.get(latest).getMembership().getRevision()) {
        latest = i;
      }
    }
    return latest < 0 ? Optional.empty() : Optional.of(found.get(latest).getMembership());
  }

  private static Change change(
      Optional<Membership> known, Membership membership, List<Description> found) {
    if (known.isEmpty()) {
      return Change.FOUNDED;
    }
    boolean allHadIt = found.stream().allMatch(each -> each.getMembership().equals(membership));
    return allHadIt ? Change.UNCHANGED : Change.UPDATED;
  }
}
