package dev.caucus.cluster;

import dev.caucus.credentials.Credentials;
import dev.caucus.transport.Address;
import dev.caucus.transport.Dialer;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One channel to each address, and questions to many addresses at once. */
final class Connections implements AutoCloseable {
  /** For one call to a process that is known to run, however busy its machine is. */
  static final Duration CALL_LIMIT = Duration.ofSeconds(20);

  private final Credentials credentials;
  private final Dialer dialer;
  private final Map<Address, ManagedChannel> channels = new ConcurrentHashMap<>();

  Connections(Credentials credentials) {
    this.credentials = credentials;
    this.dialer = new Dialer(credentials);
  }

  Credentials credentials() {
    return credentials;
  }

  ManagedChannel channel(Address address) {
    ManagedChannel channel = channels.computeIfAbsent(address, dialer::dial);
    if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
      // The next call then dials afresh, where it would fail until the back-off had passed.
      channel.enterIdle();
    }
    return channel;
  }

  Inquiry describe(List<Address> addresses) {
    Inquiry inquiry = new Inquiry(this);
    addresses.forEach(inquiry::ask);
    return inquiry;
  }

  /** Asks once. */
  Answer describe(Address address, Duration patience) {
    try (Inquiry inquiry = describe(List.of(address))) {
      inquiry.await(patience);
      return inquiry.answer(address);
    }
  }

  @Override
  public void close() {
    channels.values().forEach(ManagedChannel::shutdownNow);
    dialer.close();
  }
}
