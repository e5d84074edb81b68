import dev.caucus.client.LockClient;

/** Prints each change of the cluster's leader until it is stopped. Try `caucus crash leader`. */
public final class WatchLeader {
  public static void main(String[] arguments) throws InterruptedException {
    try (LockClient client = LockClient.fromEnvironment()) {
      client.watchLeader(
          news ->
              System.out.println(
                  news.map(leader -> "Node " + leader.name() + " leads in term " + leader.term())
                      .orElse("No leader")));
      Thread.currentThread().join();
    }
  }
}
