import dev.caucus.client.EmbeddedNode;
import dev.caucus.client.Permit;
import java.nio.file.Path;

/** A node inside the application. Its arguments are HOST:PORT, a data folder and credentials. */
public final class Embedded {
  public static void main(String[] arguments) throws InterruptedException {
    try (EmbeddedNode node =
        EmbeddedNode.start(arguments[0], Path.of(arguments[1]), Path.of(arguments[2]))) {
      System.out.println("The first time, found the cluster with: caucus init " + node.address());

      try (Permit permit = node.client().lock("cache-refresh").acquire()) {
        System.out.println("Holding " + permit);
        // Others may count on this node's vote, so an application keeps it running.
        Thread.currentThread().join();
      }
    }
  }
}
