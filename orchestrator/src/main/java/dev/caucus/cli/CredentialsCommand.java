package dev.caucus.cli;

import dev.caucus.console.Json;
import dev.caucus.credentials.Authority;
import dev.caucus.credentials.Credentials;
import java.nio.file.Path;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "DIR is the bundle for nodes and operators. DIR/application may only lock and watch. DIR/authority holds the key that signs both, and only --renew needs it.")
final class CredentialsCommand extends BaseCommand {
  @Parameters(paramLabel = "DIR", description = "Made if it does not exist.")
  private Path folder;

  @Option(
      names = "--renew",
      description = "Issue both bundles anew. Old and new ones trust each other.")
  private boolean renew;

  @Option(names = "--if-missing", description = "Keep credentials that exist, and succeed.")
  private boolean ifMissing;

  @Override
  public Integer call() {
    if (renew) {
      Authority.renew(folder);
    } else if (!ifMissing || !Authority.existsIn(folder)) {
      Authority.create(folder);
    }
    Path application = folder.resolve(Authority.APPLICATION_FOLDER);
    Instant expiry = Credentials.load(folder).expiry();
    out().line("For nodes and operators: " + folder);
    out().line("For applications:        " + application);
    out().line("Valid until:             " + expiry);
    out()
        .json(
            Json.object(
                "ok",
                true,
                "member",
                folder.toString(),
                "application",
                application.toString(),
                "expires",
                expiry));
    return OK;
  }
}
