package dev.caucus.machine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The leader that most nodes name, and how many do. Helpers have no say. */
public record Agreement(@Nullable NodeId leader, int agreeing) {
  public static Agreement among(List<Report> reports) {
    Map<NodeId, Integer> votes = new HashMap<>();
    NodeId best = null;
    int most = 0;
    for (Report report : reports) {
      NodeId named = report.leader();
      if (named != null && !report.node().isHelper()) {
        int count = votes.merge(named, 1, Integer::sum);
        if (count > most) {
          best = named;
          most = count;
        }
      }
    }
    return new Agreement(best, most);
  }
}
