package dev.caucus.transport;

import com.google.common.net.HostAndPort;
import dev.caucus.machine.InputException;

/** Where a process listens. The host is looked up afresh at each connection. */
public record Address(String host, int port) {
  /** Reads HOST:PORT, with an IPv6 address in brackets. */
  public static Address parse(String text) {
    try {
      HostAndPort parsed = HostAndPort.fromString(text.strip());
      if (parsed.hasPort() && parsed.getHost().matches("[\\w.:%-]+")) {
        return new Address(parsed.getHost(), parsed.getPort());
      }
    } catch (IllegalArgumentException e) {
      throw new InputException(malformed(text), e);
    }
    throw new InputException(malformed(text));
  }

  private static String malformed(String text) {
    return "'" + text + "' is not an address; give HOST:PORT, as in 127.0.0.1:7400.";
  }

  @Override
  public String toString() {
    return HostAndPort.fromParts(host, port).toString();
  }
}
