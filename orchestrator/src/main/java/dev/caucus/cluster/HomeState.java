package dev.caucus.cluster;

import dev.caucus.v1.Membership;
import java.io.IOException;
import java.util.Base64;
import java.util.Properties;

/**
 * What a home knows of the cluster that {@code up} last started.
 *
 * @param launcher the name of the {@link Launcher} that started it
 * @param membership once the cluster is down, its {@code term_above} and {@code former_lease_nanos}
 *     are those that the next cluster must start from
 * @param partition the latest one, which a process gets when it is restarted or resumed
 */
record HomeState(Phase phase, String launcher, Membership membership, Partition partition) {
  static final String VERSION = "1";
  static final HomeState UNUSED =
      new HomeState(
          Phase.DOWN, ProcessLauncher.NAME, Membership.getDefaultInstance(), Partition.NEVER);

  enum Phase {
    /** Processes may exist, but have no identity and so have cast no vote. */
    LAUNCHING,
    FOUNDING,
    RUNNING,
    DOWN
  }

  HomeState with(Phase newPhase, Membership newMembership) {
    return new HomeState(newPhase, launcher, newMembership, partition);
  }

  HomeState with(Partition newPartition) {
    return new HomeState(phase, launcher, membership, newPartition);
  }

  Properties toProperties() {
    Properties properties = new Properties();
    properties.setProperty("version", VERSION);
    properties.setProperty("phase", phase.name());
    properties.setProperty("launcher", launcher);
    properties.setProperty("partition", partition.format());
    properties.setProperty(
        "membership", Base64.getEncoder().encodeToString(membership.toByteArray()));
    return properties;
  }

  static HomeState of(Properties properties) throws IOException {
    return new HomeState(
        Phase.valueOf(required(properties, "phase")),
        required(properties, "launcher"),
        Membership.parseFrom(Base64.getDecoder().decode(required(properties, "membership"))),
        Partition.parse(required(properties, "partition")));
  }

  static String required(Properties properties, String key) throws IOException {
    String value = properties.getProperty(key);
    if (value == null) {
      throw new IOException("it has no " + key);
    }
    return value.strip();
  }
}
