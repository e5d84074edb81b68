package dev.caucus.daemon;

import dev.caucus.transport.Address;
import dev.caucus.transport.Dialer;
import dev.caucus.transport.Mesh;
import dev.caucus.transport.News;
import dev.caucus.transport.Outage;
import dev.caucus.v1.Envelope;
import dev.caucus.v1.Hello;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import org.jspecify.annotations.Nullable;

/** This process's outgoing links of one kind, with the cuts of a partition applied. */
final class Lane implements Mesh.Owner {
  private final Self self;
  private final Hello.Lane kind;
  private final Observer observer;
  private final Mesh mesh;

  interface Observer {
    /** The outage is null when the link has come up. */
    void onLinkChanged(String peer, @Nullable Outage outage);
  }

  Lane(Self self, Hello.Lane kind, Dialer dialer, Observer observer) {
    this.self = self;
    this.kind = kind;
    this.observer = observer;
    this.mesh = new Mesh(dialer, this);
  }

  Mesh mesh() {
    return mesh;
  }

  /** Returns false if the envelope was dropped. */
  boolean send(String peer, Envelope envelope) {
    return !self.isMuteTo(peer) && mesh.send(peer, envelope);
  }

  /** Call once the new membership is in force. */
  void onMembershipChanged(Membership before) {
    boolean leaseChanged = before.getLeaseNanos() != self.membership().getLeaseNanos();
    for (Member member : before.getMembersList()) {
      if (!Address.parse(member.getAddress()).equals(addressOf(member.getName()))) {
        mesh.reconnect(member.getName(), "it has a new address");
      } else if (leaseChanged && kind != Hello.Lane.RUNS) {
        mesh.reconnect(member.getName(), "the lease has changed");
      }
    }
    mesh.spreadNews();
  }

  @Override
  public @Nullable Address addressOf(String peer) {
    return self.addressOf(peer);
  }

  @Override
  public Hello helloTo(String peer) {
    return self.helloTo(peer, kind);
  }

  @Override
  public News news() {
    return self.news();
  }

  @Override
  public void onUp(String peer) {
    observer.onLinkChanged(peer, null);
  }

  @Override
  public void onDown(String peer, Outage outage) {
    observer.onLinkChanged(peer, outage);
  }
}
