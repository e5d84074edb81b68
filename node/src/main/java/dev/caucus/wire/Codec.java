package dev.caucus.wire;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes and reads the values of one Java type. */
record Codec(Writer writer, Reader reader) {
  interface Writer {
    void write(CodedOutputStream out, Object value) throws IOException;
  }

  interface Reader {
    Object read(CodedInputStream in) throws IOException;
  }

  void writeNullable(CodedOutputStream out, @Nullable Object value) throws IOException {
    out.writeBoolNoTag(value != null);
    if (value != null) {
      writer.write(out, value);
    }
  }

  @Nullable Object readNullable(CodedInputStream in) throws IOException {
    return in.readBool() ? reader.read(in) : null;
  }

  /** Reads a position, or a size, that must lie below the bound. */
  static int readBelow(CodedInputStream in, int bound) throws IOException {
    int value = in.readUInt32();
    if (value < 0 || value >= bound) {
      throw new IOException(Integer.toUnsignedString(value) + " is not below " + bound);
    }
    return value;
  }

  /** Each item takes a byte at least, so a damaged size cannot claim much memory. */
  static int readSize(CodedInputStream in) throws IOException {
    return readBelow(in, in.getBytesUntilLimit());
  }
}
