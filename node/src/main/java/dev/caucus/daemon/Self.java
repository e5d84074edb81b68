package dev.caucus.daemon;

import dev.caucus.transport.Address;
import dev.caucus.transport.News;
import dev.caucus.v1.CutRequest;
import dev.caucus.v1.Hello;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.v1.RunSpec;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** Who this process is and what it passes on. Both loops read it, so each part is immutable. */
final class Self {
  private final long boot = new SecureRandom().nextLong();
  private volatile String name = "";
  private volatile News news =
      new News(Membership.getDefaultInstance(), RunSpec.getDefaultInstance());
  private volatile CutRequest cut = CutRequest.getDefaultInstance();

  long boot() {
    return boot;
  }

  /** Empty while the process is blank. */
  String name() {
    return name;
  }

  boolean isBlank() {
    return membership().getRevision() == 0;
  }

  Membership membership() {
    return news.membership();
  }

  News news() {
    return news;
  }

  synchronized void become(String assigned, Membership membership) {
    name = assigned;
    news = new News(membership, news.election());
  }

  synchronized void advertise(RunSpec election) {
    news = new News(news.membership(), election);
  }

  CutRequest cut() {
    return cut;
  }

  void cut(CutRequest links) {
    cut = links;
  }

  boolean isDeafTo(String peer) {
    CutRequest links = cut;
    return links.getDeafToCount() > 0 && links.getDeafToList().contains(peer);
  }

  boolean isMuteTo(String peer) {
    CutRequest links = cut;
    return links.getMuteToCount() > 0 && links.getMuteToList().contains(peer);
  }

  @Nullable Address addressOf(String peer) {
    for (Member member : membership().getMembersList()) {
      if (member.getName().equals(peer)) {
        return Address.parse(member.getAddress());
      }
    }
    return null;
  }

  /** Whether another process has taken the caller's place. */
  boolean knowsHeirOf(Hello caller) {
    return caller.getSeating() < seatingOf(caller.getFrom(), membership());
  }

  static int seatingOf(String name, Membership membership) {
    for (Member member : membership.getMembersList()) {
      if (member.getName().equals(name)) {
        return member.getSeating();
      }
    }
    return 0;
  }

  Hello helloTo(String peer, Hello.Lane lane) {
    Membership membership = membership();
    return Hello.newBuilder()
        .setClusterId(membership.getClusterId())
        .setFrom(name)
        .setTo(peer)
        .setLane(lane)
        .setBoot(boot)
        .setSeating(seatingOf(name, membership))
        .setLeaseNanos(membership.getLeaseNanos())
        .build();
  }
}
