package dev.caucus.daemon;

import dev.caucus.machine.InputException;
import dev.caucus.quorum.Promise;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.v1.StoredIdentity;
import dev.caucus.wire.Graphs;
import java.util.List;
import java.util.Locale;

/** Decides whether a process takes a membership that it is offered, and stores it. It blocks. */
final class Registrar {
  // Leaves a new cluster room for elections before terms outgrow a fence.
  private static final long HIGHEST_TERM_FLOOR = Promise.MAX_TERM - 1000;

  private final StoredState stored;
  private final Member.Role role;

  Registrar(StoredState stored, Member.Role role) {
    this.stored = stored;
    this.role = role;
  }

  /**
   * An older revision changes nothing.
   *
   * @throws InputException if the membership is malformed, or meant for another process
   */
  void assign(String name, Membership offered) {
    Member me = validate(name, offered);
    StoredIdentity before = stored.identity();
    if (before.hasMembership()) {
      requireSameSeat(before, name, offered);
      if (offered.getRevision() <= before.getMembership().getRevision()) {
        return;
      }
    } else {
      stored.forgetPromise();
    }
    // The promise goes first, so that a crash in between never leaves a founder without one.
    boolean blank = !before.hasMembership();
    if (me.getFoundingDirectory().equals(before.getDirectory())
        && (blank || offered.getTermAbove() > before.getMembership().getTermAbove())) {
      stored.save(new Promise(offered.getTermAbove(), blank && offered.getRevision() == 1));
    }
    stored.save(before.toBuilder().setName(name).setMembership(offered).build());
  }

  /** The directory may have been another kind of process's. */
  void requireSameRole() {
    StoredIdentity identity = stored.identity();
    if (identity.hasMembership()) {
      validate(identity.getName(), identity.getMembership());
    }
  }

  private Member validate(String name, Membership offered) {
    List<Member> members = offered.getMembersList();
    if (offered.getClusterId().isEmpty()
        || offered.getRevision() <= 0
        || members.stream().map(Member::getName).distinct().count() < members.size()) {
      throw new InputException("A membership needs a cluster id, a revision and distinct names.");
    }
    if (offered.getTermAbove() < 0 || offered.getTermAbove() > HIGHEST_TERM_FLOOR) {
      throw new InputException(
          "Terms above %s do not fit in a fence; start from a lower one."
              .formatted(HIGHEST_TERM_FLOOR));
    }
    Service.setup(offered);
    members.forEach(member -> Address.parse(member.getAddress()));
    Member me =
        members.stream()
            .filter(member -> member.getName().equals(name))
            .findFirst()
            .orElseThrow(() -> new InputException("The membership has no member '" + name + "'."));
    if (me.getRole() != role) {
      throw new InputException(
          "It was started with `caucus %s`, and '%s' needs `caucus %s`."
              .formatted(word(role), name, word(me.getRole())));
    }
    return me;
  }

  private static void requireSameSeat(StoredIdentity before, String name, Membership offered) {
    Membership held = before.getMembership();
    if (!held.getClusterId().equals(offered.getClusterId())) {
      throw new InputException(
          "It belongs to another cluster; to move it, stop it and empty its data directory.");
    }
    if (!before.getName().equals(name)) {
      throw new InputException(
          "It is already '%s' in this cluster, so it cannot be '%s'."
              .formatted(before.getName(), name));
    }
    if (Self.seatingOf(name, offered) > Self.seatingOf(name, held)) {
      throw new InputException("It has been replaced; stop it, and empty its data directory.");
    }
    if (!Graphs.topology(held).nodes().equals(Graphs.topology(offered).nodes())) {
      throw new InputException("A cluster keeps its nodes; found a new one to change them.");
    }
  }

  private static String word(Member.Role role) {
    return role.name().toLowerCase(Locale.ROOT);
  }
}
