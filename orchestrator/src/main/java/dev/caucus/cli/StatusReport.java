package dev.caucus.cli;

import dev.caucus.cluster.Answer;
import dev.caucus.cluster.Leadership;
import dev.caucus.cluster.Members;
import dev.caucus.cluster.Survey;
import dev.caucus.console.Json;
import dev.caucus.console.Output;
import dev.caucus.console.Table;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A survey as a table and as JSON. */
final class StatusReport {
  private final Survey survey;
  private final Map<String, Long> pids;
  private final Leadership latest;

  /** The pids, by name, are for containers, and for processes that run but do not answer. */
  StatusReport(Survey survey, Map<String, Long> pids) {
    this.survey = survey;
    this.pids = pids;
    this.latest = survey.latest();
  }

  StatusReport(Survey survey) {
    this(survey, Map.of());
  }

  static Map<String, @Nullable Object> json(Leadership leadership) {
    return Json.object(
        "algorithm", leadership.algorithm(),
        "leader", leadership.leader(),
        "term", leadership.term() == 0 ? null : leadership.term());
  }

  static String sentence(Leadership leadership) {
    String term = leadership.term() == 0 ? "" : ", term " + leadership.term();
    String who =
        leadership.leader() == null ? "No leader" : "Node " + leadership.leader() + " leads";
    return who + " (" + leadership.algorithm() + term + ").";
  }

  void print(Output out) {
    if (out.isJson()) {
      out.json(json());
    } else {
      printText(out);
    }
  }

  void printText(Output out) {
    out.table(table());
    out.line("");
    out.line(sentence(latest));
    if (!latest.isService()) {
      out.line("For applications and locks: " + sentence(survey.service()));
    }
  }

  Map<String, @Nullable Object> json() {
    Map<String, @Nullable Object> json = json(latest);
    json.put("service", json(survey.service()));
    json.put("majority", survey.hasMajority());
    json.put("ready", survey.isReady());
    json.put("leaseMs", survey.membership().getLeaseNanos() / 1e6);
    List<Object> nodes = new ArrayList<>();
    List<Member> voters = Members.voters(survey.membership());
    for (Member member : survey.membership().getMembersList()) {
      nodes.add(json(member, voters.contains(member)));
    }
    json.put("nodes", nodes);
    return json;
  }

  private Map<String, @Nullable Object> json(Member member, boolean voter) {
    return Json.object(
        "name", member.getName(),
        "role", Members.word(member.getRole()),
        "address", survey.address(member).toString(),
        "pid", pid(member),
        "state", state(member),
        "leader", survey.latestLeaderOf(member),
        "serviceLeader", survey.serviceLeaderOf(member),
        "voter", voter,
        "ready", survey.isReady(member),
        "cutFrom", survey.cutFrom(member),
        "problem", survey.isUp(member) ? null : problem(member));
  }

  private Table table() {
    Table table = new Table("NAME", "ROLE", "ADDRESS", "PID", "STATE", "LEADER", "");
    List<Member> voters = Members.voters(survey.membership());
    for (Member member : survey.membership().getMembersList()) {
      table.row(
          member.getName(),
          voters.contains(member) ? "voter" : Members.word(member.getRole()),
          survey.address(member).toString(),
          pid(member),
          state(member),
          survey.latestLeaderOf(member),
          remark(member));
    }
    return table;
  }

  private String remark(Member member) {
    if (!survey.isUp(member)) {
      return problem(member);
    } else if (!survey.cutFrom(member).isEmpty()) {
      return "cut off from " + String.join(", ", survey.cutFrom(member));
    }
    return Members.isNode(member) && !survey.isReady(member) ? "not ready" : "";
  }

  /** A container that is off its network refuses connections, as a dead one does. */
  private String problem(Member member) {
    return survey.state(member) == Answer.State.DOWN && pids.containsKey(member.getName())
        ? "runs, but does not listen there"
        : survey.answer(member).problem();
  }

  private String state(Member member) {
    return survey.state(member).name().toLowerCase(Locale.ROOT);
  }

  private @Nullable Long pid(Member member) {
    Long launched = pids.get(member.getName());
    return launched != null
        ? launched
        : survey.description(member).map(Description::getPid).orElse(null);
  }
}
