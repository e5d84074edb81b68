package dev.caucus.cli;

import dev.caucus.admin.Census;
import dev.caucus.admin.LockAdmin;
import dev.caucus.client.LockClient;
import dev.caucus.cluster.Cluster;
import dev.caucus.console.Failure;
import dev.caucus.console.Json;
import dev.caucus.machine.InputException;
import dev.caucus.v1.LockUser;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "The holder is told to stop. The permit passes on when it has, or within a lease if it does"
            + " not answer. Exits 1 if nobody holds it.")
final class RevokeCommand extends BaseCommand {
  @Parameters(paramLabel = "NAME", description = "The lock.")
  private String name;

  @Option(names = "--slot", paramLabel = "N", description = "Only this slot (default: all).")
  private @Nullable Integer slot;

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() {
    LockClient.check(name, 1);
    if (slot != null && slot < 0) {
      throw new InputException("There is no slot " + slot + "; slots start at 0.");
    }
    Census revoked;
    try (Cluster cluster = where.connect(environment())) {
      revoked = new LockAdmin(cluster).revoke(name, slot);
    }
    revoked.unheard().forEach(why -> out().progress(why + " Its clients are not revoked."));
    if (revoked.holders().isEmpty()) {
      throw new Failure(
          "Nobody holds %s'%s'; see `caucus locks`."
              .formatted(slot == null ? "" : "slot " + slot + " of ", name));
    }
    for (Census.Entry holder : revoked.holders()) {
      LockUser user = holder.user();
      out()
          .line(
              "Revoked slot %d of '%s' from pid %d on %s."
                  .formatted(user.getHolding().getSlot(), name, user.getPid(), user.getHost()));
    }
    out()
        .json(
            Json.object(
                "ok",
                true,
                "revoked",
                revoked.holders().stream().map(Census.Entry::json).toList()));
    return OK;
  }
}
