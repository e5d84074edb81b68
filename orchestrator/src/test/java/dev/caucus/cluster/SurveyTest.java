package dev.caucus.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.topology.Generators;
import dev.caucus.v1.Description;
import dev.caucus.v1.ElectionStatus;
import dev.caucus.v1.Membership;
import dev.caucus.v1.ServiceStatus;
import dev.caucus.wire.Graphs;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SurveyTest {
  private static final Membership THREE =
      Membership.newBuilder()
          .setClusterId("ours")
          .addAllMembers(Graphs.members(Generators.generate("complete:3", 0)))
          .build();

  private final Map<String, Answer> answers = new HashMap<>();

  @Test
  void aDeposedLeaderThatHasNotNoticedIsOutvoted() {
    hear(follows("1", "2", 8));
    hear(follows("2", "2", 8));
    hear(follows("3", "3", 5));

    assertThat(survey().latest()).isEqualTo(new Leadership("quorum-bully", "2", 8));
    assertThat(survey().isReady()).isFalse();
  }

  @Test
  void aLeaderOutOfOurSightLeadsButADeadOneDoesNot() {
    hear(follows("1", "3", 5));
    hear(follows("2", "3", 5));

    answers.put("3", Answer.SILENT);
    assertThat(survey().service().leader()).isEqualTo("3");
    answers.put("3", Answer.NOT_RUNNING);
    assertThat(survey().service().leader()).isNull();
    assertThat(survey().hasMajority()).isTrue();
  }

  @Test
  void strangersAtMembersAddressesDoNotCount() {
    hear(follows("1", "1", 5));
    hear(follows("2", "1", 5).setClusterId("theirs"));
    answers.put("3", answers.get("1"));

    assertThat(Members.names(survey().up())).containsExactly("1");
    assertThat(survey().hasMajority()).isFalse();
  }

  @Test
  void theLatestElectionLiesOverTheServiceUntilItIsEnded() {
    hear(follows("1", "3", 5).setElection(election(7, "bully", "2")));
    hear(follows("2", "3", 5).setElection(election(6, "franklin", "1")));
    hear(follows("3", "3", 5).setElection(election(6, "franklin", "1")));

    assertThat(survey().latest()).isEqualTo(new Leadership("bully", "2", 0));
    assertThat(survey().latestLeaderOf(THREE.getMembers(1))).isNull();
    assertThat(survey().service().leader()).isEqualTo("3");

    hear(follows("3", "3", 5).setElection(election(8, "quorum-bully", "")));
    assertThat(survey().latest()).isEqualTo(survey().service());
  }

  private Survey survey() {
    return new Survey(THREE, answers);
  }

  private void hear(Description.Builder description) {
    answers.put(description.getName(), Answer.of(description.build()));
  }

  private static Description.Builder follows(String name, String leader, long term) {
    return Description.newBuilder()
        .setClusterId("ours")
        .setName(name)
        .setService(ServiceStatus.newBuilder().setLeader(leader).setTerm(term).setReady(true));
  }

  private static ElectionStatus.Builder election(long run, String algorithm, String leader) {
    return ElectionStatus.newBuilder().setRun(run).setAlgorithm(algorithm).setLeader(leader);
  }
}
