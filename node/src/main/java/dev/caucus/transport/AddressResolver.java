package dev.caucus.transport;

import dev.caucus.credentials.Credentials;
import io.grpc.EquivalentAddressGroup;
import io.grpc.NameResolver;
import io.grpc.NameResolverProvider;
import io.grpc.Status;
import io.grpc.StatusOr;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Stands in for gRPC's DNS resolver, which caches for 30 s and refuses names with underscores. */
final class AddressResolver extends NameResolver {
  private static final String SCHEME = "caucus";

  private final Address address;
  private final Args args;
  private @Nullable Listener2 listener;

  private AddressResolver(Address address, Args args) {
    this.address = address;
    this.args = args;
  }

  static String target(Address address) {
    return SCHEME + ":///" + URLEncoder.encode(address.toString(), StandardCharsets.UTF_8);
  }

  @Override
  public String getServiceAuthority() {
    return Credentials.SERVER_NAME;
  }

  @Override
  public void start(Listener2 listener) {
    this.listener = listener;
    refresh();
  }

  @Override
  public void refresh() {
    Listener2 waiting = Objects.requireNonNull(listener);
    Executor mayBlock = Objects.requireNonNull(args.getOffloadExecutor());
    mayBlock.execute(
        () -> {
          ResolutionResult result =
              ResolutionResult.newBuilder().setAddressesOrError(lookUp()).build();
          args.getSynchronizationContext().execute(() -> waiting.onResult2(result));
        });
  }

  @Override
  public void shutdown() {}

  private StatusOr<List<EquivalentAddressGroup>> lookUp() {
    try {
      return StatusOr.fromValue(
          Arrays.stream(InetAddress.getAllByName(address.host()))
              .map(ip -> new EquivalentAddressGroup(new InetSocketAddress(ip, address.port())))
              .toList());
    } catch (UnknownHostException e) {
      return StatusOr.fromStatus(
          Status.UNAVAILABLE.withDescription("no host is named " + address.host()).withCause(e));
    }
  }

  static final class Provider extends NameResolverProvider {
    @Override
    public @Nullable NameResolver newNameResolver(URI target, Args args) {
      return SCHEME.equals(target.getScheme())
          ? new AddressResolver(Address.parse(target.getPath().substring(1)), args)
          : null;
    }

    @Override
    public String getDefaultScheme() {
      return SCHEME;
    }

    @Override
    protected boolean isAvailable() {
      return true;
    }

    /** The lowest, so that an application's own channels keep their resolver. */
    @Override
    protected int priority() {
      return 0;
    }
  }
}
