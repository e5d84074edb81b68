package dev.caucus.permits;

import dev.caucus.permits.PermitMessage.Held;
import dev.caucus.permits.PermitMessage.Install;
import dev.caucus.quorum.Station;
import java.util.ArrayList;
import java.util.List;

/** What the leader has decided for an epoch, kept so that members can fetch it (B6). */
final class View {
  private final transient Station station;
  private final transient Router router;
  private final long epoch;
  private final long decidedAt;
  private final List<Long> tenures;
  private final Members members;
  private final List<List<Held>> heldByHome = new ArrayList<>();
  private final int[] partSent;
  private final long[] sentAt;

  View(Station station, Router router, long epoch, List<Long> tenures, List<Held> held) {
    this.station = station;
    this.router = router;
    this.epoch = epoch;
    this.tenures = List.copyOf(tenures);
    decidedAt = station.now();
    members = Members.withTenure(tenures);
    partSent = new int[tenures.size()];
    sentAt = station.timePerVoter(Station.NEVER);
    while (heldByHome.size() < tenures.size()) {
      heldByHome.add(new ArrayList<>());
    }
    held.forEach(token -> heldByHome.get(members.home(token.lock())).add(token));
  }

  void publish() {
    members.ranks().forEach(rank -> router.send(rank, install(rank, 0)));
  }

  /** Many copies of one request may come by relay, and one answer does for them all. */
  void supply(int rank, int part) {
    if (part > partSent[rank]) {
      router.send(rank, install(rank, part));
    } else if (station.now() - sentAt[rank] >= station.timing().tick() / 2) {
      router.sendEveryWay(rank, install(rank, part));
    }
  }

  private Install install(int rank, int part) {
    partSent[rank] = Math.max(partSent[rank], part);
    sentAt[rank] = station.now();
    List<Held> held = heldByHome.get(rank);
    return new Install(epoch, tenures, part, Parts.isLast(held, part), Parts.of(held, part));
  }

  long epoch() {
    return epoch;
  }

  long decidedAt() {
    return decidedAt;
  }

  long tenure(int rank) {
    return tenures.get(rank);
  }

  Members members() {
    return members;
  }
}
