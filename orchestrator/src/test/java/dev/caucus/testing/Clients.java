package dev.caucus.testing;

import dev.caucus.client.LockClient;
import dev.caucus.cluster.Access;
import dev.caucus.cluster.Home;
import dev.caucus.credentials.Authority;
import dev.caucus.transport.Address;
import java.nio.file.Path;
import java.util.List;

/** What an application has of a cluster that {@code up} started. */
public final class Clients {
  private Clients() {}

  public static List<String> endpoints(Caucus cluster) {
    return Access.to(new Home(cluster.home())).endpoints().stream().map(Address::toString).toList();
  }

  public static Path credentials(Caucus cluster) {
    return new Home(cluster.home()).credentials().resolve(Authority.APPLICATION_FOLDER);
  }

  /** A client that begins at the node with this number, in a cluster whose nodes all vote. */
  public static LockClient at(Caucus cluster, int node) {
    return LockClient.connect(List.of(endpoints(cluster).get(node - 1)), credentials(cluster));
  }
}
