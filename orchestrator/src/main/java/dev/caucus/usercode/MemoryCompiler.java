package dev.caucus.usercode;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles one Java file against the machine API, and writes nothing to disk. */
final class MemoryCompiler {
  private static final int ERRORS_SHOWN = 10;

  // The nodes may run an older Java than this command does.
  private static final List<String> FLAGS = List.of("--release", "21", "-proc:none");

  private MemoryCompiler() {}

  /** The bytes of each class, by binary name. */
  static Map<String, byte[]> compile(Path file) {
    SourceFile source = SourceFile.read(file);
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new InputException(
          "Compiling %s needs a JDK, and the Java in %s has no compiler; set JAVA_HOME to a JDK."
              .formatted(file, System.getProperty("java.home")));
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, null)) {
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH, List.of(jarOf(Algorithm.class), jarOf(Nullable.class)));
      ClassCollector output = new ClassCollector(files);
      if (!compiler
          .getTask(Writer.nullWriter(), output, diagnostics, FLAGS, null, List.of(source))
          .call()) {
        throw new InputException(describe(file, source, diagnostics.getDiagnostics()));
      }
      return output.classes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path jarOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  private static String describe(
      Path file, SourceFile source, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    var errors = diagnostics.stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR).toList();
    StringBuilder text = new StringBuilder(file + " does not compile; correct it and try again.");
    for (var error : errors.subList(0, Math.min(ERRORS_SHOWN, errors.size()))) {
      text.append(
          "\n%s:%s: %s".formatted(file, error.getLineNumber(), error.getMessage(Locale.ROOT)));
      if (error.getPosition() != Diagnostic.NOPOS) {
        text.append('\n').append(source.pointAt((int) error.getPosition()));
      }
    }
    if (errors.size() > ERRORS_SHOWN) {
      text.append("\nMore errors follow these.");
    }
    return text.toString();
  }

  private static final class ClassCollector extends ForwardingJavaFileManager<JavaFileManager> {
    final Map<String, byte[]> classes = new TreeMap<>();

    ClassCollector(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classes.put(className, toByteArray());
            }
          };
        }
      };
    }
  }
}
