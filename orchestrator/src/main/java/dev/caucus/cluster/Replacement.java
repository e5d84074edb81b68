package dev.caucus.cluster;

import dev.caucus.console.Failure;
import dev.caucus.machine.InputException;
import dev.caucus.transport.Address;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * Gives a blank process the place of a lost member. It does not become a founder, so it casts no
 * vote until it has learnt from the others which terms are in use.
 */
public final class Replacement {
  private Replacement() {}

  /** Safe to repeat. Waits up to the limit for the process to listen, and then for it to join. */
  public static Survey replace(
      Cluster cluster, String name, Address address, Duration limit, Consumer<String> progress) {
    Survey before = cluster.survey();
    Member lost = cluster.member(name);
    Member heir = lost.toBuilder().setAddress(address.toString()).build();
    if (!heir.equals(lost)) {
      requireMovable(cluster, before, lost);
    }
    Description process = Discovery.await(cluster.connections(), address, limit, progress);
    requireFit(cluster, heir, process);
    // A launcher runs one process for each member, so there the former one cannot come back.
    if (process.getClusterId().isEmpty() && cluster.home().isEmpty()) {
      requireWitnesses(cluster, before, lost);
      heir = heir.toBuilder().setSeating(lost.getSeating() + 1).build();
    }
    Membership membership = cluster.membership();
    if (!heir.equals(lost)) {
      membership =
          membership.toBuilder()
              .setMembers(membership.getMembersList().indexOf(lost), heir)
              .setRevision(membership.getRevision() + 1)
              .build();
      Calls.assign(cluster, membership, before.up());
    }
    Calls.assign(cluster, membership, List.of(heir));
    progress.accept("Waiting for " + Members.title(heir) + " to join...");
    return awaitJoined(cluster, List.of(heir), limit);
  }

  /** However short the limit, an election gets its time. */
  static Survey awaitJoined(Cluster cluster, List<Member> members, Duration limit) {
    Duration patience = Collections.max(List.of(limit, cluster.electionTime()));
    Survey survey = Waiting.until(patience, cluster::survey, seen -> haveJoined(seen, members));
    if (!haveJoined(survey, members)) {
      throw new Failure(
          "Every process has its place, but the cluster is not ready: %s. Check that the nodes reach each other at these addresses; if too few kept their data, run `caucus init` with --term-above."
              .formatted(survey.obstacle()));
    }
    return survey;
  }

  private static boolean haveJoined(Survey survey, List<Member> members) {
    return survey.isReady() && members.stream().allMatch(survey::isUp);
  }

  private static void requireMovable(Cluster cluster, Survey survey, Member lost) {
    if (cluster.home().isPresent()) {
      throw new InputException(
          "A cluster from `caucus up` keeps its addresses; use `caucus restart`, or name another cluster with --endpoints.");
    }
    if (survey.isUp(lost)) {
      throw new InputException(
          "%s still answers at %s; stop it for good first."
              .formatted(Members.capitalised(lost), lost.getAddress()));
    }
  }

  /**
   * The voters that do not hear of the heir must be too few to make a majority with its forerunner.
   */
  private static void requireWitnesses(Cluster cluster, Survey survey, Member lost) {
    List<Member> away = cluster.voters().stream().filter(voter -> !survey.isUp(voter)).toList();
    if (away.contains(lost) && away.size() >= Members.majority(cluster.membership())) {
      throw new Failure(
          "Too few voters answer to replace one, as %s do not; bring the others back, or if their data is lost too, run `caucus init` with --term-above."
              .formatted(Members.titles(away)));
    }
  }

  private static void requireFit(Cluster cluster, Member heir, Description process) {
    Blueprint.requireRole(heir, process);
    Blueprint.requireNotReplaced(heir, process);
    boolean seated =
        process.getClusterId().equals(cluster.membership().getClusterId())
            && process.getName().equals(heir.getName());
    if (!seated && !process.getClusterId().isEmpty()) {
      throw new InputException(
          "The process at %s is already '%s' of a cluster; start one with an empty data directory."
              .formatted(heir.getAddress(), process.getName()));
    }
  }
}
