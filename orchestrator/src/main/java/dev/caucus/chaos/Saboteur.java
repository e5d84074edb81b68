package dev.caucus.chaos;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Members;
import dev.caucus.cluster.Survey;
import dev.caucus.v1.CutRequest;
import dev.caucus.v1.Member;
import java.time.Duration;
import java.util.List;

/** Deals strikes to a cluster and undoes them. */
final class Saboteur {
  private static final Duration CALL_LIMIT = Duration.ofSeconds(30);

  private final Cluster cluster;

  Saboteur(Cluster cluster) {
    this.cluster = cluster;
  }

  void deal(Strike strike) {
    switch (strike.blow()) {
      case KILL, BLACKOUT -> cluster.crash(strike.victims());
      case PAUSE -> cluster.pause(strike.victims());
      case ONE_WAY -> deafen(strike.others(), strike.victims());
      case HALVES, BRIDGE -> {
        deafen(strike.others(), strike.victims());
        deafen(strike.victims(), strike.others());
      }
    }
  }

  void undo(Strike strike) {
    switch (strike.blow()) {
      case KILL, BLACKOUT -> cluster.restart(strike.victims());
      case PAUSE -> cluster.resume(strike.victims());
      case HALVES, ONE_WAY, BRIDGE -> cluster.heal();
    }
  }

  /** Leaves every voter running and linked, whatever has happened to it. */
  void mend() {
    if (cluster.home().isPresent()) {
      List<Member> running =
          cluster.voters().stream()
              .filter(voter -> cluster.pids().containsKey(voter.getName()))
              .toList();
      cluster.resume(running);
      Survey survey = cluster.survey();
      cluster.restart(cluster.voters().stream().filter(voter -> !survey.isUp(voter)).toList());
    }
    cluster.heal();
  }

  private void deafen(List<Member> listeners, List<Member> speakers) {
    CutRequest cut = CutRequest.newBuilder().addAllDeafTo(Members.names(speakers)).build();
    listeners.forEach(listener -> cluster.control(listener).withDeadlineAfter(CALL_LIMIT).cut(cut));
  }
}
