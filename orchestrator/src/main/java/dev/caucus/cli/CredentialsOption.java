package dev.caucus.cli;

import dev.caucus.machine.InputException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names a bundle of certificates. */
class CredentialsOption {
  @Option(
      names = "--credentials",
      paramLabel = "DIR",
      order = 901,
      description = "A folder from `caucus credentials` (default: $$CAUCUS_CREDENTIALS).")
  private @Nullable Path credentials;

  final Optional<Path> givenCredentials(Map<String, String> environment) {
    String variable = environment.getOrDefault("CAUCUS_CREDENTIALS", "");
    return Optional.ofNullable(
        credentials != null || variable.isEmpty() ? credentials : Path.of(variable));
  }

  final Path credentials(Map<String, String> environment) {
    return givenCredentials(environment)
        .orElseThrow(
            () ->
                new InputException(
                    "No credentials are given; name a folder from `caucus credentials` with --credentials or CAUCUS_CREDENTIALS."));
  }
}
