package dev.caucus.live;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Leadership;
import dev.caucus.cluster.Survey;
import dev.caucus.v1.PrepareRequest;
import dev.caucus.v1.RunSpec;

/** The way back from a textbook election to the cluster's own, which never stopped. */
public final class OwnElection {
  private OwnElection() {}

  /** Ends the latest election, and waits for the cluster's own to have a leader. */
  public static Survey resume(Cluster cluster) {
    Survey survey = cluster.survey();
    RunSpec.Builder none =
        RunSpec.newBuilder()
            .setId(Lineup.newRunId(survey))
            .setAlgorithm(Leadership.SERVICE)
            .setElection(true);
    PrepareRequest request = PrepareRequest.newBuilder().setSpec(none).build();
    // A member that misses this hears of it from its peers.
    RunCalls.to(cluster, survey.up(), (control, member) -> control.prepare(request));
    return cluster.awaitReady(cluster.electionTime());
  }
}
