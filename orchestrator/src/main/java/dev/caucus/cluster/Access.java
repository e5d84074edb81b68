package dev.caucus.cluster;

import dev.caucus.transport.Address;
import java.nio.file.Path;
import java.util.List;

/** All that a client needs to call a cluster. */
public record Access(List<Address> endpoints, Path credentials) {
  /** The voters of the cluster that {@code up} started. Makes no call. */
  public static Access to(Home home) {
    HomeState state = home.running();
    Launcher launcher = Launcher.named(state.launcher(), home);
    return new Access(
        Members.voters(state.membership()).stream().map(launcher::reach).toList(),
        home.credentials());
  }
}
