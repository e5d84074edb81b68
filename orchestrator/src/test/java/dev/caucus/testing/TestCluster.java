package dev.caucus.testing;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Real nodes under a temporary home. They are stopped on close, or else when this JVM exits. */
public final class TestCluster extends Caucus implements AutoCloseable {
  private final Thread cleanUpAtExit = new Thread(this::cleanUp);

  /** A home in which nothing has been started yet. */
  public TestCluster() {
    super(temporaryHome());
    Runtime.getRuntime().addShutdownHook(cleanUpAtExit);
  }

  /** Runs {@code up} with these options. */
  public static TestCluster up(String... options) {
    TestCluster cluster = new TestCluster();
    cluster
        .launch(Stream.concat(Stream.of("up"), Stream.of(options)).toArray(String[]::new))
        .succeeded();
    return cluster;
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(cleanUpAtExit);
    cleanUp();
  }

  private void cleanUp() {
    run("down", "--purge").succeeded();
    try {
      MoreFiles.deleteRecursively(home(), RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path temporaryHome() {
    try {
      return Files.createTempDirectory("caucus home ");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
