package dev.caucus.bench.systems;

import dev.caucus.bench.programs.JGroupsMember;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import java.util.List;
import java.util.stream.Collectors;

/** JGroups' shipped TCP stack, on loopback alone. The leader is the view's coordinator. */
public record JGroups(int timeoutMillis, int intervalMillis, int verifyMillis)
    implements Contestant {
  public static final JGroups DEFAULTS = new JGroups(40_000, 5_000, 1_500);

  /** The silence and the check that follows it add up to the timeout. */
  public static JGroups withTimeout(int millis) {
    return new JGroups(millis * 9 / 10, millis / 8, millis / 10);
  }

  @Override
  public Child member(Rig rig, List<Integer> ports, int position) {
    String hosts =
        ports.stream()
            .map(port -> Rig.LOOPBACK + "[" + port + "]")
            .collect(Collectors.joining(","));
    return rig.java(
        JGroupsMember.class,
        "-Djava.net.preferIPv4Stack=true",
        "-Dbench.port=" + ports.get(position),
        "-Dbench.hosts=" + hosts,
        "-Dbench.timeout=" + timeoutMillis,
        "-Dbench.interval=" + intervalMillis,
        "-Dbench.verify=" + verifyMillis);
  }

  @Override
  public String claim() {
    return "^coordinating";
  }

  @Override
  public String greeting() {
    return "^members [2-9]";
  }

  @Override
  public String toString() {
    return "JGroups, " + (equals(DEFAULTS) ? "defaults" : (timeoutMillis + verifyMillis) + " ms");
  }
}
