package dev.caucus.bench.systems;

import dev.caucus.bench.clients.Contender;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import java.util.List;
import java.util.stream.Collectors;

/** The etcd on the PATH at its defaults, among them an election timeout of 1 s, and jetcd. */
public record Etcd(int leaseMillis) implements Contestant.WithCommand {
  /** The lease that etcdctl asks for. */
  public static final Etcd DEFAULTS = new Etcd(60_000);

  @Override
  public Child member(Rig rig, List<Integer> ports, int position) {
    int port = ports.get(position);
    String cluster =
        ports.stream().map(each -> each + "=" + url(each + 1)).collect(Collectors.joining(","));
    return rig.program("etcd", "--name", port, "--data-dir", rig.path("data"))
        .with("--listen-client-urls", url(port), "--advertise-client-urls", url(port))
        .with("--listen-peer-urls", url(port + 1), "--initial-advertise-peer-urls", url(port + 1))
        .with("--initial-cluster", cluster)
        // etcd 3.4 documents this as the way to run on Arm, and ignores it on x86.
        .env("ETCD_UNSUPPORTED_ARCH", "arm64");
  }

  private static String url(int port) {
    return "http://" + Rig.address(port);
  }

  @Override
  public String claim() {
    return "became leader at term";
  }

  @Override
  public String greeting() {
    return "ready to serve client requests";
  }

  @Override
  public Contender contender(Rig rig, int port) {
    return Contender.start(rig, "etcd", Rig.address(port), leaseMillis);
  }

  @Override
  public boolean hasSemaphore() {
    return false;
  }

  @Override
  public Child lockCommand(Rig rig, int port, String lock) {
    return rig.program("etcdctl", "--endpoints", url(port), "lock", lock, "--");
  }

  @Override
  public String toString() {
    return "etcd, " + (equals(DEFAULTS) ? "defaults" : leaseMillis + " ms");
  }
}
