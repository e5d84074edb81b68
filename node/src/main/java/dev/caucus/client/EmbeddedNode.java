package dev.caucus.client;

import dev.caucus.credentials.Credentials;
import dev.caucus.daemon.Daemon;
import dev.caucus.daemon.DaemonConfig;
import dev.caucus.transport.Address;
import dev.caucus.transport.Dialer;
import dev.caucus.v1.Member;
import java.nio.file.Path;

/**
 * A node inside the application's JVM. It is a member like any other: blank until {@code caucus
 * init} names its address, and from then on it rejoins by itself. Its client reaches it without
 * gRPC, until the node sends it to another: when it does not vote, is drained or gets a new lease.
 */
public final class EmbeddedNode implements AutoCloseable {
  private final Daemon daemon;
  private final LockClient client;

  private EmbeddedNode(Daemon daemon, Credentials credentials) {
    this.daemon = daemon;
    client = LockClient.embedded(daemon.locks(), Dialer.on(daemon.loop(), credentials));
  }

  /**
   * Returns once the node listens.
   *
   * @param listen HOST:PORT, where the other nodes and operators reach it
   * @param data a folder of its own that outlives the process
   * @param credentials the bundle for nodes and operators
   */
  public static EmbeddedNode start(String listen, Path data, Path credentials) {
    Credentials loaded = Credentials.load(credentials);
    DaemonConfig config =
        new DaemonConfig(Member.Role.NODE, Address.parse(listen), data, loaded, false);
    return new EmbeddedNode(Daemon.start(config), loaded);
  }

  /** HOST:PORT, with the port that was picked if it was given as 0. */
  public String address() {
    return daemon.address().toString();
  }

  /** Always the same one. */
  public LockClient client() {
    return client;
  }

  /** Closes the client, then stops the node. */
  @Override
  public void close() {
    client.close();
    daemon.close();
  }
}
