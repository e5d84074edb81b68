import dev.caucus.client.ClusterLock;
import dev.caucus.client.LockClient;
import dev.caucus.client.Permit;
import java.time.Duration;
import java.util.Optional;

/** The three ways to ask for a permit, on a lock that has two. */
public final class TakePermits {
  public static void main(String[] arguments) throws InterruptedException {
    try (LockClient client = LockClient.fromEnvironment()) {
      ClusterLock migrations = client.lock("migrations", 2);

      try (Permit first = migrations.acquire();
          Permit second = migrations.tryAcquire(Duration.ofSeconds(30)).orElseThrow()) {
        first.onLoss(reason -> System.out.println("Lost, because " + reason));
        System.out.println("Holding " + first);
        System.out.println("Holding " + second);

        Optional<Permit> third = migrations.tryAcquire();
        System.out.println(third.isPresent() ? "Got a third" : "No third permit is free");
        third.ifPresent(Permit::close);

        // The check spares useless work. Only the fence stops a write that a pause has delayed.
        if (first.isValid()) {
          System.out.println("Writing with fence " + first.fence());
        }
      }
    }
  }
}
