package dev.caucus.monitor;

import dev.caucus.machine.Noteworthy;
import dev.caucus.quorum.Elected;

/** What has happened at a node since its process started. */
public record Tally(long electionsWon, long suspicions, long leasesLost, long locksLost) {
  public static final Tally NOTHING = new Tally(0, 0, 0, 0);

  public Tally plus(Noteworthy news) {
    return new Tally(
        electionsWon + (news instanceof Elected ? 1 : 0),
        suspicions + count(news, "suspicion"),
        leasesLost + count(news, "lease-lost"),
        locksLost + count(news, "lock-lost"));
  }

  private static int count(Noteworthy news, String kind) {
    return news.kind().equals(kind) ? 1 : 0;
  }
}
