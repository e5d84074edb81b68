package dev.caucus.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.caucus.machine.InputException;
import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Turns the records under one type into bytes and back. Not thread-safe. */
public final class RecordCodec {
  private static final int BUFFER_BYTES = 256;

  private final List<Class<?>> types;
  private final List<Codec> codecs;
  private final ByteString.Output bytes = ByteString.newOutput(BUFFER_BYTES);
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);

  /**
   * @param root a record, or a sealed interface of records
   * @param processes a node travels as its position among these
   * @throws InputException if one of the records holds something that cannot be sent
   */
  public RecordCodec(Class<?> root, List<NodeId> processes) {
    types = MessageTypes.under(root);
    codecs = types.stream().map(new Codecs(processes)::of).toList();
  }

  public List<Class<?>> types() {
    return types;
  }

  /** The position of the record's type among {@link #types}. */
  public int typeOf(Record value) {
    return types.indexOf(value.getClass());
  }

  public ByteString encode(Record value) {
    try {
      try {
        codecs.get(typeOf(value)).writer().write(out, value);
      } finally {
        out.flush();
      }
      return bytes.toByteString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      bytes.reset();
    }
  }

  /** Throws if the bytes are not those of such a record. */
  public Record decode(int type, ByteString body) throws IOException {
    if (type < 0 || type >= codecs.size()) {
      throw new IOException("no message has type " + type);
    }
    CodedInputStream in = body.newCodedInput();
    in.pushLimit(body.size());
    try {
      Record value = (Record) codecs.get(type).reader().read(in);
      if (!in.isAtEnd()) {
        throw new IOException("bytes follow the message");
      }
      return value;
    } catch (RuntimeException e) {
      throw new IOException("the message has impossible contents", e);
    }
  }
}
