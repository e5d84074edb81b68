package dev.caucus.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.caucus.daemon.StoredState;
import dev.caucus.store.StorageException;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs each member as a JVM on this machine. No pid is stored: a mark on its command line shows
 * that a process is ours, so a reused pid is never hit and a half-finished start loses nobody.
 */
final class ProcessLauncher implements Launcher {
  static final String NAME = "processes";

  /** Leaves the terminal's session, or where there is no setsid at least ignores its signals. */
  private static final String DETACH = "trap '' HUP INT TSTP; exec $(command -v setsid) \"$@\"";

  /** Many JVMs share this machine, so they favour a quick start and little memory. */
  private static final List<String> JVM_FLAGS =
      List.of(
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-Xms8m",
          "-Xmx512m",
          "-XX:-UsePerfData",
          // An archive that is mapped where it was made is shared, not copied into each JVM.
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:ArchiveRelocationMode=0",
          "-XX:+ExitOnOutOfMemoryError",
          "--enable-native-access=ALL-UNNAMED");

  /** Java 21 refuses these. */
  private static final List<String> LATER_JVM_FLAGS =
      List.of("--sun-misc-unsafe-memory-access=allow", "-XX:TrimNativeHeapInterval=5000");

  private final Home home;
  private final Map<String, ProcessHandle> children = new ConcurrentHashMap<>();

  ProcessLauncher(Home home) {
    this.home = home;
  }

  @Override
  public List<Member> place(List<Member> members) {
    Ports ports = new Ports();
    List<Member> placed = new ArrayList<>();
    for (Member member : members) {
      boolean keeps =
          member.getAddress().startsWith(Ports.LOOPBACK + ":") && ports.take(reach(member).port());
      placed.add(keeps ? member : member.toBuilder().setAddress(ports.freeAddress()).build());
    }
    return placed;
  }

  @Override
  public Address reach(Member member) {
    return Address.parse(member.getAddress());
  }

  @Override
  public void start(List<Member> members) {
    try {
      Files.createDirectories(home.logs());
      for (Member member : members) {
        ProcessBuilder builder =
            new ProcessBuilder(command(member))
                .directory(home.root().toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(home.log(member).toFile()));
        // The JDK reads only the first page of another process's command line, so keep that short.
        builder.environment().put("CLASSPATH", classPath());
        children.put(Members.key(member), builder.start().toHandle());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void signal(List<Member> members, Signal signal) {
    Map<String, ProcessHandle> ours = find();
    LocalProcesses.signal(
        members.stream().map(Members::key).map(ours::get).filter(Objects::nonNull).toList(),
        signal);
  }

  @Override
  public Map<String, Running> running() {
    Map<String, Running> running = new HashMap<>();
    find()
        .forEach(
            (key, process) ->
                running.put(key, new Running(process.pid(), LocalProcesses.isStopped(process))));
    return running;
  }

  @Override
  public boolean hasEnded(Member member) {
    ProcessHandle child = children.get(Members.key(member));
    return child != null && !child.isAlive();
  }

  @Override
  public String lastWords(Member member) {
    try {
      List<String> lines = new String(Files.readAllBytes(home.log(member)), UTF_8).lines().toList();
      String last = lines.isEmpty() ? "" : lines.getLast().replaceFirst("^caucus: ", "") + " ";
      return last + "Its log is " + home.log(member) + ".";
    } catch (IOException e) {
      return "It left no log.";
    }
  }

  @Override
  public int stopAll() {
    Map<String, ProcessHandle> ours = find();
    LocalProcesses.signal(ours.values(), Signal.KILL);
    return ours.size();
  }

  @Override
  public OptionalLong highestTerm(Member node) {
    try {
      return StoredState.highestTerm(home.data(node), node);
    } catch (StorageException e) {
      return OptionalLong.empty();
    }
  }

  @Override
  public void erase() {
    Home.deleteTree(home.data());
  }

  private List<String> command(Member member) {
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", DETACH, "sh"));
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.add(mark() + Members.key(member));
    words.addAll(JVM_FLAGS);
    String archive = System.getProperty("caucus.archive");
    if (archive != null) {
      words.add("-XX:SharedArchiveFile=" + archive);
    }
    if (Runtime.version().feature() >= 24) {
      words.addAll(LATER_JVM_FLAGS);
    }
    words.addAll(
        Splitter.on(' ')
            .omitEmptyStrings()
            .splitToList(System.getenv().getOrDefault("CAUCUS_NODE_JAVA_OPTS", "")));
    words.addAll(List.of("dev.caucus.cli.Main", Members.word(member.getRole()), "--allow-faults"));
    words.addAll(List.of("--listen", member.getAddress()));
    words.addAll(List.of("--data", home.data(member).toString()));
    words.addAll(List.of("--credentials", home.credentials().toString()));
    return words;
  }

  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  private String mark() {
    return "-Dcaucus.process=" + home.tag() + "/";
  }

  private Map<String, ProcessHandle> find() {
    String mark = mark();
    // A child that is in the middle of an exec shows no command line.
    Map<String, ProcessHandle> ours = new HashMap<>(children);
    ours.values().removeIf(child -> !child.isAlive());
    for (ProcessHandle process : ProcessHandle.allProcesses().toList()) {
      for (String argument : process.info().arguments().orElse(new String[0])) {
        if (argument.startsWith(mark)) {
          ours.put(argument.substring(mark.length()), process);
        }
      }
    }
    return ours;
  }
}
