package dev.caucus.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import dev.caucus.quorum.Promise;
import dev.caucus.topology.Generators;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.wire.Graphs;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegistrarTest {
  private StoredState stored;
  private Registrar registrar;

  @BeforeEach
  void open(@TempDir Path data) {
    stored = StoredState.open(data);
    registrar = new Registrar(stored, Member.Role.NODE);
  }

  @AfterEach
  void close() {
    stored.close();
  }

  @Test
  void aFounderStartsAboveTheFormerCluster() {
    registrar.assign("1", founding().setTermAbove(40).build());
    assertThat(stored.promise()).contains(new Promise(40, true));
  }

  @Test
  void anyOtherDirectoryJoinsWithoutVotes() {
    registrar.assign("1", membership("ring:3", "a lost directory").build());
    assertThat(stored.identity().getName()).isEqualTo("1");
    assertThat(stored.promise()).isEmpty();
  }

  @Test
  void repeatingTheFoundingForgetsNoVote() {
    registrar.assign("1", founding().build());
    stored.save(new Promise(9, false));
    registrar.assign("1", founding().build());
    registrar.assign("1", founding().setRevision(2).build());
    assertThat(stored.promise()).contains(new Promise(9, false));
  }

  @Test
  void anOperatorCanRaiseTheTermsOfANodeWithoutVotes() {
    registrar.assign("1", membership("ring:3", "a lost directory").build());
    registrar.assign("1", founding().setRevision(2).setTermAbove(100).build());
    assertThat(stored.promise()).contains(new Promise(100, false));
  }

  @Test
  void aMemberKeepsItsClusterNameAndPeers() {
    registrar.assign("1", founding().build());
    assertRefused("1", founding().setClusterId("other"), "another cluster");
    assertRefused("2", founding(), "already '1'");
    assertRefused("1", membership("ring:4", "").setRevision(2), "keeps its nodes");
    Membership.Builder withHeir = founding().setRevision(2);
    withHeir.getMembersBuilder(0).setSeating(1);
    assertRefused("1", withHeir, "has been replaced");
  }

  @Test
  void aMalformedMembershipLeavesTheNodeBlank() {
    assertRefused("9", founding(), "no member '9'");
    assertRefused("1", founding().clearGraph(), "does not fit");
    assertRefused("1", founding().clearRevision(), "a revision");
    assertRefused("1", founding().setLeaseNanos(1), "--lease");
    assertRefused("1", founding().setTermAbove(Promise.MAX_TERM), "fence");
    assertThat(stored.identity().hasMembership()).isFalse();
  }

  private void assertRefused(String name, Membership.Builder offered, String words) {
    assertThatThrownBy(() -> registrar.assign(name, offered.build()))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(words);
  }

  private Membership.Builder founding() {
    return membership("ring:3", stored.identity().getDirectory());
  }

  private static Membership.Builder membership(String shape, String foundingDirectory) {
    Topology topology = Generators.generate(shape, 1);
    Membership.Builder membership =
        Membership.newBuilder()
            .setClusterId("c")
            .setRevision(1)
            .setLeaseNanos(1_000_000_000)
            .setGraph(Graphs.graph(topology));
    for (Member member : Graphs.members(topology)) {
      membership.addMembers(
          member.toBuilder().setAddress("127.0.0.1:1").setFoundingDirectory(foundingDirectory));
    }
    return membership;
  }
}
