package dev.caucus.bench.systems;

import com.google.common.collect.Lists;
import dev.caucus.bench.clients.Contender;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;

/** ZooKeeper's servers, with the heap of its own start script, and Curator as their client. */
public record ZooKeeper(int tickMillis, int sessionMillis) implements Contestant.WithLocks {
  public static final ZooKeeper DEFAULTS = new ZooKeeper(2_000, 60_000);

  /** The servers' patience with each other stays at its default, however short the session. */
  public static ZooKeeper withSession(int millis) {
    return new ZooKeeper(Math.max(25, millis / 10), millis);
  }

  @Override
  public Child member(Rig rig, List<Integer> ports, int position) throws IOException {
    Path data = Files.createDirectory(rig.path("data"));
    Files.writeString(data.resolve("myid"), Integer.toString(position + 1));
    List<String> settings =
        Lists.newArrayList(
            "tickTime=" + tickMillis,
            "initLimit=" + 20_000 / tickMillis,
            "syncLimit=" + 10_000 / tickMillis,
            "dataDir=" + data,
            "clientPortAddress=" + Rig.LOOPBACK,
            "clientPort=" + ports.get(position),
            "admin.enableServer=false");
    for (int i = 0; i < ports.size(); i++) {
      settings.add(
          "server.%d=%s:%d".formatted(i + 1, Rig.address(ports.get(i) + 1), ports.get(i) + 2));
    }
    return rig.java(QuorumPeerMain.class, "-Xmx1000m")
        .with(Files.write(data.resolve("zoo.cfg"), settings));
  }

  @Override
  public String claim() {
    return "Peer state changed: leading - broadcast";
  }

  @Override
  public String greeting() {
    return "Peer state changed: \\w+ - broadcast";
  }

  @Override
  public Contender contender(Rig rig, int port) {
    return Contender.start(rig, "curator", Rig.address(port), sessionMillis);
  }

  @Override
  public String toString() {
    return "ZooKeeper, " + (equals(DEFAULTS) ? "defaults" : sessionMillis + " ms");
  }
}
