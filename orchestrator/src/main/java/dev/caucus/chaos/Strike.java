package dev.caucus.chaos;

import dev.caucus.cluster.Members;
import dev.caucus.v1.Member;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One fault.
 *
 * @param others the far side of a cut
 */
record Strike(Blow blow, List<Member> victims, List<Member> others, Duration length) {

  /** Lengths lie on both sides of the lease, where a fault is ridden out and where it is not. */
  static Strike draw(Random random, Blow blow, List<Member> voters, Duration lease) {
    List<Member> shuffled = new ArrayList<>(voters);
    Collections.shuffle(shuffled, random);
    if (blow == Blow.BRIDGE) {
      shuffled.removeLast();
    }
    int most = blow.cutsLinks() ? shuffled.size() - 1 : shuffled.size() / 2 + 1;
    int count = blow == Blow.BLACKOUT ? shuffled.size() : 1 + random.nextInt(most);
    Duration length = lease.multipliedBy(10 + random.nextInt(240)).dividedBy(100);
    return new Strike(
        blow, shuffled.subList(0, count), shuffled.subList(count, shuffled.size()), length);
  }

  String description() {
    String near = String.join(",", Members.names(victims));
    String far = String.join(",", Members.names(others));
    return switch (blow) {
      case KILL, PAUSE, BLACKOUT -> blow + " " + near;
      case HALVES, BRIDGE -> blow + " " + near + " | " + far;
      case ONE_WAY -> blow + " " + near + " unheard by " + far;
    };
  }
}
