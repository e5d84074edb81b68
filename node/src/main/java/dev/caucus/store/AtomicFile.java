package dev.caucus.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Replaces a file so that a crash leaves the old contents or the new, never a mixture. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Returns when the contents are durable. Only the owner may read the file. */
  public static void write(Path file, byte[] contents) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.deleteIfExists(draft);
    try (FileChannel channel =
        FileChannel.open(
            draft,
            Set.of(CREATE_NEW, WRITE),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
      ByteBuffer buffer = ByteBuffer.wrap(contents);
      while (buffer.hasRemaining()) {
        channel.write(buffer);
      }
      channel.force(true);
    }
    Files.move(draft, file, ATOMIC_MOVE);
    try (FileChannel folder = FileChannel.open(file.toAbsolutePath().getParent(), READ)) {
      folder.force(true);
    }
  }

  /** Why a file operation failed, in words. The JDK gives some failures only the file's name. */
  public static String reason(IOException failure) {
    return switch (failure) {
      case AccessDeniedException e -> "Permission denied";
      case NoSuchFileException e -> "No such file or directory";
      case FileAlreadyExistsException e -> "Not a directory";
      case FileSystemException e -> String.valueOf(e.getReason());
      default -> String.valueOf(failure.getMessage());
    };
  }
}
