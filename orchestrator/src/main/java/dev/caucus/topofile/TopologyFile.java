package dev.caucus.topofile;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import dev.caucus.topology.Generators;
import dev.caucus.topology.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UnsupportedEncodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.XmlStreamReader;

/** Opens a topology file, picks its reader, and puts the file and line in front of every error. */
final class TopologyFile {
  static final long MAX_BYTES = 256L << 20;
  private static final int SHOWN_CHARACTERS = 300;

  private TopologyFile() {}

  static Topology read(String name) {
    FileGraph graph = new FileGraph();
    try {
      Path path = Path.of(name);
      if (name.isEmpty() || Files.isDirectory(path)) {
        throw new InputException("This is not a file; name one, or a generator such as ring:8.");
      }
      checkSize(Files.size(path));
      try (InputStream bytes = Files.newInputStream(path)) {
        parse(extensionOf(path), decode(bytes), graph);
      }
      return graph.build();
    } catch (InputException | IOException | InvalidPathException e) {
      String line = graph.line() > 0 ? ", line " + graph.line() : "";
      String file = name.isEmpty() ? "--topology" : name;
      throw new InputException(
          Names.printable(file, SHOWN_CHARACTERS) + line + ": " + explain(e), e);
    }
  }

  private static void parse(String extension, Reader text, FileGraph graph) throws IOException {
    switch (extension) {
      case "graphml", "xml" -> GraphMlReader.read(text, graph);
      case "gml" -> new GmlReader(text, graph).read();
      case "dot", "gv" -> new DotReader(text, graph).read();
      case "csv", "tsv", "txt", "edges", "edgelist", "" -> CsvReader.read(text, graph);
      default ->
          throw new InputException(
              "The extension names no known format; save the graph as .graphml, .gml, .dot or .csv.");
    }
  }

  private static String extensionOf(Path path) {
    String name = String.valueOf(path.getFileName());
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  /** UTF-8, unless a byte-order mark or an XML declaration says otherwise. */
  private static Reader decode(InputStream bytes) throws IOException {
    // A pipe has no size to check beforehand.
    InputStream bounded =
        BoundedInputStream.builder()
            .setInputStream(bytes)
            .setMaxCount(MAX_BYTES + 1)
            .setOnMaxCount((limit, count) -> checkSize(count))
            .get();
    return XmlStreamReader.builder().setInputStream(bounded).get();
  }

  private static void checkSize(long bytes) {
    if (bytes > MAX_BYTES) {
      throw new InputException("The file is past the limit of 256 MiB; use a smaller one.");
    }
  }

  private static String explain(Exception problem) {
    String detail = String.valueOf(problem.getMessage());
    return switch (problem) {
      case InputException e -> detail;
      case NoSuchFileException e ->
          "There is no such file; check the path, or use a generator: " + Generators.EXAMPLES + ".";
      case AccessDeniedException e -> "You may not read the file; check its permissions.";
      case UnsupportedEncodingException e ->
          "The encoding " + Names.quote(detail) + " is unknown; save the file as UTF-8.";
      default ->
          "The file cannot be read (%s); check its path and content."
              .formatted(Names.printable(detail, SHOWN_CHARACTERS));
    };
  }
}
