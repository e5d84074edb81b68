package dev.caucus.cluster;

import dev.caucus.console.Failure;
import dev.caucus.machine.InputException;
import dev.caucus.v1.Member;
import java.util.List;

/** Cuts and restores the links of a cluster. Each is cut at both its ends. */
final class Links {
  private final Cluster cluster;

  Links(Cluster cluster) {
    this.cluster = cluster;
  }

  void partition(List<List<Member>> groups) {
    Survey survey = cluster.survey();
    Partition partition = Partition.of(survey.membership(), groups);
    if (!partition.cutsAnything()) {
      throw new InputException(
          "One group holds every node, so no link would be cut; give two, as in 1,2 3,4,5.");
    }
    for (Member member : survey.up()) {
      if (!allowsFaults(survey, member)) {
        throw new InputException(
            "No link was cut, because %s does not allow it; start each with --allow-faults."
                .formatted(Members.title(member)));
      }
    }
    apply(partition, survey);
  }

  void heal() {
    Survey survey = cluster.survey();
    apply(Partition.of(survey.membership(), List.of()), survey);
  }

  private void apply(Partition partition, Survey survey) {
    cluster.home().ifPresent(home -> home.change(state -> home.write(state.with(partition))));
    Calls.cut(
        cluster, partition, survey.up().stream().filter(up -> allowsFaults(survey, up)).toList());
    for (Member member : survey.membership().getMembersList()) {
      Answer answer = survey.answer(member);
      // `resume` tells a paused member, and one that is down has forgotten its cuts.
      if (answer.equals(Answer.SILENT)) {
        throw new Failure(
            "The links of %s are unchanged at its own end, as it %s; repeat the command when it does."
                .formatted(Members.title(member), answer.problem()));
      }
    }
  }

  private static boolean allowsFaults(Survey survey, Member member) {
    return survey.description(member).orElseThrow().getAllowsFaults();
  }
}
