import dev.caucus.client.LockClient;
import dev.caucus.client.Permit;
import java.time.Duration;

/**
 * Start several: one works, and another takes over if it dies or `caucus revoke scheduler` runs.
 */
public final class RunWhileLeading {
  public static void main(String[] arguments) throws Exception {
    try (LockClient client = LockClient.fromEnvironment()) {
      client.lock("scheduler").runWhileLeading(RunWhileLeading::schedule);
    }
  }

  private static void schedule(Permit permit) throws InterruptedException {
    System.out.println("Leading with fence " + permit.fence());
    try {
      while (permit.isValid()) {
        System.out.println("Scheduling");
        Thread.sleep(Duration.ofSeconds(1));
      }
    } finally {
      System.out.println("Stopped: " + permit.loss().orElse("the time is up"));
    }
  }
}
