package dev.caucus.cluster;

import com.sun.security.auth.module.UnixSystem;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs each member in a container that Compose makes. Data and credentials stay in the home, so
 * fences keep rising whatever becomes of the containers. A member has one port number, inside the
 * containers' network and on this machine's loopback.
 */
final class DockerLauncher implements Launcher {
  static final String NAME = "docker";

  private static final String CHECK_ENGINE = "check that Docker runs, and that you may use it";
  private static final String PROJECT_LABEL = "com.docker.compose.project";
  private static final String INSPECTION =
      "{{index .Config.Labels \"com.docker.compose.service\"}} {{.Name}} {{.State.Pid}} {{.State.Paused}}";
  private static final Pattern PLAIN_NAMES = Pattern.compile("node[-0-9].*|server|oracle");

  /** Each look starts two processes, and {@link #hasEnded} is polled. */
  private static final Duration LOOK_EVERY = Duration.ofSeconds(2);

  private final Home home;
  private final ProcessLauncher onThisMachine;
  private final String project;
  private @Nullable ComposeFile fresh;
  private @Nullable List<String> compose;
  private Map<String, Container> lastSeen = Map.of();
  private long lastSeenNanos = System.nanoTime();

  /** The pid is the engine's host's, and 0 unless the container runs. */
  private record Container(String key, String name, long pid, boolean frozen) {}

  DockerLauncher(Home home) {
    this.home = home;
    onThisMachine = new ProcessLauncher(home);
    project = project(home);
  }

  /** Compose's name for the home's containers and their network. */
  static String project(Home home) {
    return "caucus-" + home.tag().substring(0, 8);
  }

  /** Exists for as long as the home may have containers. */
  static Path composePath(Home home) {
    return home.root().resolve("containers.json");
  }

  @Override
  public void prepare(Consumer<String> progress) {
    // First, because `info` complains of its template when the engine is missing.
    ask("version");
    String security = ask("info", "--format", "{{.SecurityOptions}}").toString();
    compose = DockerCli.findCompose();
    String image = DockerImage.buildIfMissing(progress);
    removeStrays();
    // The home's files are private. In a rootless engine, the user who owns them is root.
    UnixSystem me = new UnixSystem();
    String user = security.contains("rootless") ? "0:0" : me.getUid() + ":" + me.getGid();
    boolean namesTaken =
        ask("ps", "--all", "--format", "{{.Names}}").stream()
            .anyMatch(PLAIN_NAMES.asMatchPredicate());
    if (namesTaken) {
      progress.accept(
          "Other containers have the usual names, so ours start with " + project + "-.");
    }
    fresh = ComposeFile.empty(home, image, user, namesTaken ? project + "-" : "");
  }

  @Override
  public List<Member> place(List<Member> members) {
    List<Member> local =
        members.stream()
            .map(member -> member.getAddress().isEmpty() ? member : at(Ports.LOOPBACK, member))
            .toList();
    return onThisMachine.place(local).stream()
        .map(member -> at(Members.key(member), member))
        .toList();
  }

  @Override
  public Address reach(Member member) {
    return Address.parse(at(Ports.LOOPBACK, member).getAddress());
  }

  @Override
  public synchronized void start(List<Member> members) {
    (fresh != null ? fresh : ComposeFile.read(home)).save(members);
    if (compose == null) {
      compose = DockerCli.findCompose();
    }
    DockerCli.run(
            compose,
            List.of("--project-name", project, "--file", composePath(home).toString(), "up", "-d"),
            members.stream().map(Members::key).toList())
        .require("start " + Members.titles(members), "correct that, and try again");
    lastSeen = Map.of();
    lastSeenNanos = System.nanoTime();
  }

  @Override
  public void signal(List<Member> members, Signal signal) {
    Map<String, Container> all = containers();
    List<Container> running =
        members.stream()
            .map(member -> all.get(Members.key(member)))
            .filter(Objects::nonNull)
            .filter(container -> container.pid() != 0)
            .toList();
    if (running.isEmpty()) {
      return;
    }
    DockerCli.docker(List.of("kill", "--signal", signal.name()), names(running))
        .require("signal " + Members.titles(members), "see `caucus status`");
    running.forEach(container -> markPaused(container, signal == Signal.STOP));
  }

  @Override
  public Map<String, Running> running() {
    Map<String, Running> running = new HashMap<>();
    for (Container container : containers().values()) {
      if (container.pid() != 0) {
        boolean paused = container.frozen() || Files.exists(pauseMark(container));
        running.put(container.key(), new Running(container.pid(), paused));
      }
    }
    return running;
  }

  @Override
  public synchronized boolean hasEnded(Member member) {
    if (System.nanoTime() - lastSeenNanos > LOOK_EVERY.toNanos()) {
      lastSeen = containers();
      lastSeenNanos = System.nanoTime();
    }
    Container container = lastSeen.get(Members.key(member));
    return container != null && container.pid() == 0;
  }

  @Override
  public String lastWords(Member member) {
    Container container = containers().get(Members.key(member));
    if (container != null) {
      saveLog(container);
    }
    return onThisMachine.lastWords(member);
  }

  @Override
  public int stopAll() {
    if (!Files.exists(composePath(home))) {
      return 0;
    }
    DockerCli.docker("version")
        .require(
            "be reached", CHECK_ENGINE + ", or delete " + composePath(home) + " if it is gone");
    Collection<Container> all = containers().values();
    all.parallelStream().forEach(this::saveLog);
    int stopped = remove(all);
    Home.deleteTree(pauseMarks());
    Home.deleteTree(composePath(home));
    return stopped;
  }

  /** Removes what a deleted home has left, if there is an engine, and returns how many ran. */
  int removeStrays() {
    DockerCli.Outcome found = DockerCli.docker("ps", "--all", "--quiet", "--filter", ours());
    return found.succeeded() && !found.out().isBlank() ? remove(containers().values()) : 0;
  }

  @Override
  public OptionalLong highestTerm(Member node) {
    return onThisMachine.highestTerm(node);
  }

  @Override
  public void erase() {
    onThisMachine.erase();
  }

  private static Member at(String host, Member member) {
    Address moved = new Address(host, Address.parse(member.getAddress()).port());
    return member.toBuilder().setAddress(moved.toString()).build();
  }

  /** Returns how many of them ran. */
  private int remove(Collection<Container> containers) {
    if (!containers.isEmpty()) {
      DockerCli.docker(List.of("rm", "--force"), names(containers))
          .require("remove the containers", CHECK_ENGINE);
    }
    // One that a user's own container has joined stays.
    ask("network", "prune", "--force", "--filter", ours());
    return (int) containers.stream().filter(container -> container.pid() != 0).count();
  }

  private Map<String, Container> containers() {
    Map<String, Container> containers = new HashMap<>();
    List<String> ids = ask("ps", "--all", "--quiet", "--filter", ours());
    if (!ids.isEmpty()) {
      // It fails for a container that has just been removed, and still tells of the others.
      String lines = DockerCli.docker(List.of("inspect", "--format", INSPECTION), ids).out();
      for (String line : lines.lines().filter(each -> !each.isBlank()).toList()) {
        String[] words = line.split(" ", -1);
        containers.put(
            words[0],
            new Container(
                words[0],
                words[1].substring(1),
                Long.parseLong(words[2]),
                words[3].equals("true")));
      }
    }
    return containers;
  }

  private String ours() {
    return "label=" + PROJECT_LABEL + "=" + project;
  }

  private static List<String> ask(String... words) {
    return DockerCli.docker(words).require("be reached", CHECK_ENGINE).lines().toList();
  }

  private static List<String> names(Collection<Container> containers) {
    return containers.stream().map(Container::name).toList();
  }

  /** The engine does not record SIGSTOP. The pid in the mark's name voids it at a restart. */
  private Path pauseMark(Container container) {
    return pauseMarks().resolve(container.key() + "." + container.pid());
  }

  private Path pauseMarks() {
    return home.data().resolve("paused");
  }

  private void markPaused(Container container, boolean paused) {
    if (paused) {
      write(pauseMark(container), "");
    } else {
      Home.deleteTree(pauseMark(container));
    }
  }

  private void saveLog(Container container) {
    DockerCli.Outcome log = DockerCli.docker("logs", container.name());
    write(home.logs().resolve(container.key() + ".log"), log.out() + log.err());
  }

  private static void write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
