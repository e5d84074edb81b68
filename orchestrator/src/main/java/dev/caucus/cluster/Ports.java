package dev.caucus.cluster;

import com.google.common.net.InetAddresses;
import dev.caucus.console.Failure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Picks distinct free ports on loopback. */
public final class Ports {
  static final String LOOPBACK = "127.0.0.1";

  // Below the kernel's own range, where an outgoing connection could take a crashed node's port.
  private static final int LOWEST = 10_000;
  private static final int HIGHEST = 32_767;
  private static final int ATTEMPTS = 1000;

  private final Set<Integer> taken = new HashSet<>();

  public String freeAddress() {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      int port = ThreadLocalRandom.current().nextInt(LOWEST, HIGHEST + 1);
      if (take(port)) {
        return LOOPBACK + ":" + port;
      }
    }
    throw new Failure("No port on " + LOOPBACK + " can be opened; check that loopback is up.");
  }

  /** Whether the port is free and has not been picked before. */
  boolean take(int port) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(new InetSocketAddress(InetAddresses.forString(LOOPBACK), port));
      return taken.add(port);
    } catch (IOException e) {
      return false;
    }
  }
}
