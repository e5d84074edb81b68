package dev.caucus.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a second node out of a data directory: two with one identity would vote twice. */
public final class DirectoryLock implements AutoCloseable {
  // Closing any channel to a file drops the whole process's lock on it, so never open a second.
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path directory;
  private final FileChannel channel;

  private DirectoryLock(Path directory, FileChannel channel) {
    this.directory = directory;
    this.channel = channel;
  }

  /** Makes the directory if it is missing. */
  public static DirectoryLock take(Path directory) {
    try {
      Path real = Files.createDirectories(directory).toRealPath();
      if (HELD.add(real)) {
        try {
          FileChannel channel = FileChannel.open(real.resolve("lock"), CREATE, WRITE);
          if (channel.tryLock() != null) {
            return new DirectoryLock(real, channel);
          }
          channel.close();
        } catch (IOException e) {
          HELD.remove(real);
          throw e;
        }
        HELD.remove(real);
      }
    } catch (IOException e) {
      throw new StorageException(
          "Cannot use %s as a data directory (%s); give one that this user may write to."
              .formatted(directory, AtomicFile.reason(e)),
          e);
    }
    throw new StorageException(
        "Another node is using " + directory + "; stop it, or give this one its own directory.");
  }

  @Override
  public void close() {
    try {
      channel.close();
      HELD.remove(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
