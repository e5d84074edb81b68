package dev.caucus.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.caucus.console.Failure;
import dev.caucus.machine.InputException;
import dev.caucus.store.AtomicFile;
import dev.caucus.v1.Member;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The folder in which the orchestrator keeps one cluster's state, data, logs and credentials. */
public final class Home {
  /** A file lock excludes other processes only, and closing any channel to the file drops it. */
  private static final Map<String, Object> MONITORS = new ConcurrentHashMap<>();

  private final Path root;

  public Home(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  public static Home of(Map<String, String> environment) {
    String chosen = environment.getOrDefault("CAUCUS_HOME", "");
    String user = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return new Home(chosen.isEmpty() ? Path.of(user, ".caucus") : Path.of(chosen));
  }

  public Path root() {
    return root;
  }

  public Path credentials() {
    return root.resolve("credentials");
  }

  public Path logs() {
    return root.resolve("logs");
  }

  public Path log(Member member) {
    return logs().resolve(Members.key(member) + ".log");
  }

  Path data() {
    return root.resolve("data");
  }

  public Path data(Member member) {
    return data().resolve(Members.key(member));
  }

  /** The same for every path that leads to this home, and for no other home. */
  String tag() {
    try {
      return UUID.nameUUIDFromBytes(root.toFile().getCanonicalPath().getBytes(UTF_8)).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isUsed() {
    return Files.exists(stateFile());
  }

  /** {@code up} and {@code down} delete these folders, so they must be ours. */
  void requireOwnFolders() {
    for (Path folder : List.of(data(), logs(), credentials())) {
      if (!isUsed() && Files.exists(folder)) {
        throw new InputException(
            "`caucus up` has no record of making %s; move it away, or set CAUCUS_HOME to another folder."
                .formatted(folder));
      }
    }
  }

  HomeState read() {
    if (!isUsed()) {
      return HomeState.UNUSED;
    }
    try (InputStream in = Files.newInputStream(stateFile())) {
      Properties properties = new Properties();
      properties.load(in);
      String version = HomeState.required(properties, "version");
      if (!version.equals(HomeState.VERSION)) {
        throw new InputException(
            "%s has format %s, and this Caucus reads %s; use the release that wrote it."
                .formatted(stateFile(), version, HomeState.VERSION));
      }
      return HomeState.of(properties);
    } catch (IOException | IllegalArgumentException e) {
      throw new InputException(
          "Cannot read %s (%s); run `caucus down`, delete %s, and give `up` a --term-above if fences must keep rising."
              .formatted(stateFile(), e.getMessage(), root),
          e);
    }
  }

  /** The state of a cluster that is up. */
  HomeState running() {
    HomeState state = read();
    return switch (state.phase()) {
      case RUNNING -> state;
      case DOWN ->
          throw new InputException(
              "No cluster is running under %s; start one with `caucus up`, or name one with CAUCUS_ENDPOINTS."
                  .formatted(root));
      case LAUNCHING, FOUNDING ->
          throw new Failure(
              "`caucus up` has not finished under %s; wait for it, or run it again if it was killed."
                  .formatted(root));
    };
  }

  void write(HomeState state) {
    try {
      StringWriter text = new StringWriter();
      state.toProperties().store(text, "Written by Caucus. Do not edit.");
      AtomicFile.write(stateFile(), text.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes a change while no other command does. */
  <T> T exclusively(Consumer<String> progress, Supplier<T> change) {
    synchronized (MONITORS.computeIfAbsent(tag(), unused -> new Object())) {
      try (FileChannel lock = openLock()) {
        if (lock.tryLock() == null) {
          progress.accept("Waiting for another command that is changing " + root + "...");
          lock.lock();
        }
        return change.get();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Makes a short change to a cluster that is up. */
  void change(Consumer<HomeState> change) {
    exclusively(
        line -> {},
        () -> {
          change.accept(running());
          return true;
        });
  }

  public static void deleteTree(Path folder) {
    try {
      if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private FileChannel openLock() {
    try {
      if (!Files.isDirectory(root)) {
        Files.createDirectories(
            root,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      return FileChannel.open(root.resolve("cluster.lock"), CREATE, WRITE);
    } catch (IOException e) {
      throw new InputException(
          "Cannot keep a cluster in " + root + "; set CAUCUS_HOME to a folder that you may write.",
          e);
    }
  }

  private Path stateFile() {
    return root.resolve("cluster.properties");
  }
}
