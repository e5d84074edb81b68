package dev.caucus.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.caucus.console.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The image of the installation that this command runs from. */
final class DockerImage {
  private static final int TAG_LENGTH = 12;

  private DockerImage() {}

  /** Returns its name, which differs for each build of Caucus and each base. */
  static String buildIfMissing(Consumer<String> progress) {
    Path installation = installation();
    String name = "caucus:" + fingerprint(installation);
    if (!DockerCli.docker("image", "inspect", name).succeeded()) {
      progress.accept("Building the image " + name + " (once)...");
      // With no value, Docker takes BASE_IMAGE from the environment if it is set there.
      List<String> arguments = List.of("--build-arg=BASE_IMAGE", "--build-arg=INSTALLATION=.");
      DockerCli.run(
              List.of("docker", "build", "--force-rm", "--tag", name),
              arguments,
              List.of(installation.toString()))
          .require(
              "build the image",
              "check that the base can be pulled, or name one with Java 21 and bash in BASE_IMAGE");
    }
    return name;
  }

  private static Path installation() {
    Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
    Path root = jar.resolve("../..").normalize();
    if (!Files.exists(root.resolve("Dockerfile"))) {
      throw new Failure(
          "There is no Dockerfile in " + root + "; start bin/caucus in a whole, unpacked archive.");
    }
    return root;
  }

  private static String fingerprint(Path installation) {
    Hasher hasher = Hashing.farmHashFingerprint64().newHasher();
    hasher.putString(System.getenv().getOrDefault("BASE_IMAGE", ""), UTF_8);
    try (Stream<Path> lib = Files.list(installation.resolve("lib"))) {
      // The manifest of our own jar names each library with its version.
      Stream<Path> ours = lib.filter(jar -> jar.getFileName().toString().startsWith("caucus"));
      Stream<Path> others = Stream.of("Dockerfile", "bin/caucus").map(installation::resolve);
      for (Path file : Stream.concat(ours, others).sorted().toList()) {
        hasher.putBytes(Files.readAllBytes(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hasher.hash().toString().substring(0, TAG_LENGTH);
  }
}
