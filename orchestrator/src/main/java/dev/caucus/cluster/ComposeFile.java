package dev.caucus.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.caucus.console.Failure;
import dev.caucus.store.AtomicFile;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The Compose file of a home's cluster, in JSON, which is also YAML. Its paths are relative and its
 * names are made from ids, so Compose finds none of a user's text in it to interpret.
 */
final class ComposeFile {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final String SETTINGS = "x-caucus";
  private static final int VERSION = 1;
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.-]{0,31}");

  private final Home home;
  private final ObjectNode root;

  private ComposeFile(Home home, ObjectNode root) {
    this.home = home;
    this.root = root;
  }

  /**
   * One with no services yet.
   *
   * @param user UID:GID
   * @param prefix starts each container's name
   */
  static ComposeFile empty(Home home, String image, String user, String prefix) {
    ObjectNode root = MAPPER.createObjectNode();
    root.putObject(SETTINGS)
        .put("version", VERSION)
        .put("image", image)
        .put("user", user)
        .put("prefix", prefix);
    return new ComposeFile(home, root);
  }

  static ComposeFile read(Home home) {
    String problem = "Cannot read %s; run `caucus down`, and start the cluster again.";
    try {
      if (MAPPER.readTree(DockerLauncher.composePath(home).toFile()) instanceof ObjectNode root
          && root.path(SETTINGS).path("version").asInt() == VERSION) {
        return new ComposeFile(home, root);
      }
    } catch (IOException e) {
      throw new Failure(problem.formatted(DockerLauncher.composePath(home)), e);
    }
    throw new Failure(problem.formatted(DockerLauncher.composePath(home)));
  }

  /** node5, or node-P0. No such name is another member's host name, which is its key. */
  static String containerName(Member member) {
    boolean named =
        Members.isNode(member)
            && !member.getName().equals(Long.toString(member.getId()))
            && PLAIN_NAME.matcher(member.getName()).matches();
    return named ? "node-" + member.getName() : Members.key(member);
  }

  /** Adds or replaces these members' services, and writes the file. */
  void save(List<Member> members) {
    try {
      for (Member member : members) {
        // The engine would make the folder for root.
        Files.createDirectories(home.data(member));
        describe(member, root.withObjectProperty("services").putObject(Members.key(member)));
      }
      AtomicFile.write(
          DockerLauncher.composePath(home),
          MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(root));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void describe(Member member, ObjectNode service) {
    JsonNode settings = root.path(SETTINGS);
    int port = Address.parse(member.getAddress()).port();
    service
        .put("image", settings.path("image").asText())
        .put("pull_policy", "never")
        .put("container_name", settings.path("prefix").asText() + containerName(member))
        .put("user", settings.path("user").asText())
        .put(
            "command",
            Members.word(member.getRole())
                + " --allow-faults --data /data --listen 0.0.0.0:"
                + port);
    service.putArray("ports").add(Ports.LOOPBACK + ":" + port + ":" + port);
    service
        .putArray("volumes")
        .add(mount(home.credentials(), "/credentials:ro,z"))
        .add(mount(home.data(member), "/data:z"));
    // Many containers share this machine, so they favour a quick start and little memory.
    service
        .putObject("environment")
        .put(
            "CAUCUS_JAVA_OPTS",
            "-XX:TieredStopAtLevel=1 -Xms8m -Xmx512m ${CAUCUS_NODE_JAVA_OPTS:-}")
        .put("CAUCUS_HTTP", "");
    service.putObject("healthcheck").put("disable", true);
    confine(service);
  }

  /** As in the top-level Compose file, which gives the reasons. */
  private static void confine(ObjectNode service) {
    service.put("read_only", true);
    service.putArray("tmpfs").add("/tmp:exec");
    service.putArray("cap_drop").add("ALL");
    service.putArray("security_opt").add("no-new-privileges:true");
    service.putArray("dns").add(Ports.LOOPBACK);
    service.putArray("dns_opt").add("timeout:1").add("attempts:1");
  }

  private String mount(Path folder, String target) {
    return "./" + home.root().relativize(folder) + ":" + target;
  }
}
