package dev.caucus.store;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;

/** One message on disk: a magic number, the format version, the message, and a CRC-32C of those. */
public final class StateFile<T extends Message> {
  private static final int MAGIC = 0x43415543; // "CAUC"
  private static final int VERSION = 1;
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final Path file;
  private final Parser<T> parser;

  public StateFile(Path file, Parser<T> parser) {
    this.file = file;
    this.parser = parser;
  }

  /** Empty only if there is no file: a damaged one is never taken for a blank one. */
  public Optional<T> read() {
    try {
      return Optional.of(parse(Files.readAllBytes(file)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (InvalidProtocolBufferException e) {
      throw damaged();
    } catch (IOException e) {
      throw failed("read", e);
    }
  }

  public void write(T message) {
    byte[] body = message.toByteArray();
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + body.length + Integer.BYTES);
    bytes.putInt(MAGIC).putInt(VERSION).put(body).putInt(checksum(bytes.array(), bytes.position()));
    try {
      AtomicFile.write(file, bytes.array());
    } catch (IOException e) {
      throw failed("write", e);
    }
  }

  public void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw failed("delete", e);
    }
  }

  private T parse(byte[] bytes) throws InvalidProtocolBufferException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    int end = bytes.length - Integer.BYTES;
    if (end < HEADER_BYTES
        || buffer.getInt() != MAGIC
        || buffer.getInt(end) != checksum(bytes, end)) {
      throw damaged();
    }
    int version = buffer.getInt();
    if (version != VERSION) {
      throw new StorageException(
          "%s has format %s, and this Caucus reads format %s; run the version that wrote it."
              .formatted(file, version, VERSION));
    }
    return parser.parseFrom(bytes, HEADER_BYTES, end - HEADER_BYTES);
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  private StorageException damaged() {
    return new StorageException(
        "%s is damaged; empty %s, start the node again, and give it its place with `caucus replace`. Do not restore a backup: it would forget votes."
            .formatted(file, file.getParent()));
  }

  private StorageException failed(String verb, IOException cause) {
    return new StorageException(
        "Cannot %s %s (%s); the data directory needs free space, and this user must own it."
            .formatted(verb, file, AtomicFile.reason(cause)),
        cause);
  }
}
