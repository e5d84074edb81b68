package dev.caucus.transport;

import dev.caucus.v1.Envelope;
import dev.caucus.v1.Hello;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One process's links to its peers on one lane, each opened when first needed. Use on the loop. */
public final class Mesh {
  /** With a frame's other envelopes, this stays under the 4 MiB that gRPC accepts. */
  public static final int MAX_BODY_BYTES = 3 << 20;

  private final Dialer dialer;
  private final Owner owner;
  private final Map<String, Link> links = new HashMap<>();

  /** The process that a mesh serves. It is called on the mesh's loop. */
  public interface Owner {
    /** Null if it does not know that peer yet. */
    @Nullable Address addressOf(String peer);

    Hello helloTo(String peer);

    News news();

    void onUp(String peer);

    void onDown(String peer, Outage outage);
  }

  public Mesh(Dialer dialer, Owner owner) {
    this.dialer = dialer;
    this.owner = owner;
  }

  /** Returns false if the envelope was dropped, because the link is down. */
  public boolean send(String peer, Envelope envelope) {
    return link(peer).send(envelope);
  }

  public void open(String peer) {
    link(peer);
  }

  /** Tries a link that is down again at once. */
  public void retry(String peer) {
    Link link = links.get(peer);
    if (link != null) {
      link.retry();
    }
  }

  public boolean isUp(String peer) {
    return link(peer).isUp();
  }

  /** Null unless the link is known to be down. */
  public @Nullable Outage outage(String peer) {
    Link link = links.get(peer);
    return link == null ? null : link.outage();
  }

  public void heardFrom(String peer, long boot) {
    Link link = links.get(peer);
    if (link != null) {
      link.heardFrom(boot);
    }
  }

  /** For when the peer's address, or the Hello to it, has changed. */
  public void reconnect(String peer, String reason) {
    Link link = links.get(peer);
    if (link != null) {
      link.fail(new Outage(reason, false));
      link.retry();
    }
  }

  public void spreadNews() {
    links.values().forEach(Link::flushSoon);
  }

  public void close() {
    links.values().forEach(Link::close);
  }

  private Link link(String peer) {
    Link link = links.get(peer);
    if (link == null) {
      link = new Link(peer, dialer, owner);
      links.put(peer, link);
      link.dial();
    }
    return link;
  }
}
