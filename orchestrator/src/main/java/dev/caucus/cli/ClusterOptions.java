package dev.caucus.cli;

import dev.caucus.cluster.Access;
import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Home;
import dev.caucus.transport.Address;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which cluster a command means: the one at the endpoints, or else the one that `up` started. */
final class ClusterOptions extends CredentialsOption {
  private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");

  @Option(
      names = "--endpoints",
      paramLabel = "HOST:PORT,...",
      order = 900,
      description =
          "Nodes of the cluster (default: $$CAUCUS_ENDPOINTS, or those that `up` started).")
  private @Nullable String endpoints;

  Home home(Map<String, String> environment) {
    return Home.of(environment);
  }

  Cluster connect(Map<String, String> environment) {
    return endpoints(environment).isEmpty()
        ? Cluster.at(home(environment))
        : Cluster.at(access(environment));
  }

  /** Makes no call. */
  Access access(Map<String, String> environment) {
    List<Address> given = endpoints(environment);
    Path own = home(environment).credentials();
    if (given.isEmpty()) {
      return new Access(
          Access.to(home(environment)).endpoints(), givenCredentials(environment).orElse(own));
    }
    boolean usesOwn = givenCredentials(environment).isEmpty() && Files.isDirectory(own);
    return new Access(given, usesOwn ? own : credentials(environment));
  }

  private List<Address> endpoints(Map<String, String> environment) {
    String text = endpoints != null ? endpoints : environment.getOrDefault("CAUCUS_ENDPOINTS", "");
    return SEPARATOR
        .splitAsStream(text)
        .filter(word -> !word.isEmpty())
        .map(Address::parse)
        .distinct()
        .toList();
  }
}
