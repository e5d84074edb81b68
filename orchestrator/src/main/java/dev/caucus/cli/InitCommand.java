package dev.caucus.cli;

import dev.caucus.cluster.Founding;
import dev.caucus.cluster.Members;
import dev.caucus.machine.InputException;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Founds a cluster if every process is blank. Otherwise it completes or changes the one that they belong to, so it is safe to repeat. Returns when the cluster is ready.")
final class InitCommand extends BaseCommand {
  @Parameters(
      arity = "1..*",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "HOST:PORT...",
      description =
          "Every node, as the others reach it. They are named 1 to N, or by the topology.")
  private List<String> nodes;

  @Option(
      names = "--topology",
      paramLabel = "T",
      description = "Names and links, in the order of the addresses (default: all linked).")
  private @Nullable String topology;

  @Option(
      names = "--lease",
      paramLabel = "D",
      description =
          "How long a silent leader or holder keeps its place (default: 5s, or as it is).")
  private @Nullable Duration lease;

  @Option(names = "--server", paramLabel = "HOST:PORT", description = "The star election's server.")
  private @Nullable String server;

  @Option(names = "--oracle", paramLabel = "HOST:PORT", description = "The star election's oracle.")
  private @Nullable String oracle;

  @Option(
      names = "--timeout",
      paramLabel = "D",
      description =
          "How long to wait for each process to listen, and then for a leader (default: 30s).")
  private Duration timeout = Duration.ofSeconds(30);

  @Mixin private FoundingOptions founding;
  @Mixin private CredentialsOption bundle;

  @Override
  public Integer call() {
    Founding.Request request =
        new Founding.Request(
            nodes.stream().map(Address::parse).toList(),
            helpers(),
            Optional.ofNullable(topology).map(founding::read),
            Optional.ofNullable(lease),
            founding.termAbove());
    Founding.Result result =
        Founding.init(request, bundle.credentials(environment()), timeout, out()::progress);
    String change = result.change().name().toLowerCase(Locale.ROOT);
    StatusReport report = new StatusReport(result.survey());
    report.printText(out());
    out()
        .line(
            "The cluster is "
                + change
                + ". Other commands find it with CAUCUS_ENDPOINTS="
                + Members.voters(result.survey().membership()).stream()
                    .map(Member::getAddress)
                    .collect(Collectors.joining(",")));
    Map<String, @Nullable Object> json = report.json();
    json.put("change", change);
    out().json(json);
    return OK;
  }

  private List<Address> helpers() {
    if (server != null && oracle != null) {
      return List.of(Address.parse(server), Address.parse(oracle));
    } else if (server != null || oracle != null) {
      throw new InputException(
          "The star needs both its processes; give --server and --oracle together.");
    }
    return List.of();
  }
}
