package dev.caucus.cluster;

import static org.awaitility.Awaitility.await;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectContainerResponse;
import com.github.dockerjava.api.model.ContainerNetwork;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** Does to the containers of one Compose project what an operator or an accident would. */
final class Engine {
  static final ConditionFactory EVENTUALLY =
      await()
          .atMost(Duration.ofMinutes(1))
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(150));

  private final DockerClient docker = DockerClientFactory.instance().client();
  private final String project;

  Engine(String project) {
    this.project = project;
  }

  List<String> containers() {
    return ids(Map.of("com.docker.compose.project", project));
  }

  InspectContainerResponse inspect(String service) {
    return docker.inspectContainerCmd(id(service)).exec();
  }

  String address(String service) {
    return inspect(service).getNetworkSettings().getNetworks().get(network()).getIpAddress();
  }

  String log(String service) {
    DockerCli.Outcome log = DockerCli.docker("logs", id(service));
    return log.out() + log.err();
  }

  void signal(String service, String signal) {
    docker.killContainerCmd(id(service)).withSignal(signal).exec();
  }

  void stop(String service) {
    docker.stopContainerCmd(id(service)).exec();
  }

  void start(String service) {
    docker.startContainerCmd(id(service)).exec();
  }

  void disconnect(String service) {
    docker.disconnectFromNetworkCmd().withNetworkId(network()).withContainerId(id(service)).exec();
  }

  /** It gets the lowest free address, and these host names. */
  void connect(String service, String... names) {
    docker
        .connectToNetworkCmd()
        .withNetworkId(network())
        .withContainerId(id(service))
        .withContainerNetwork(new ContainerNetwork().withAliases(names))
        .exec();
  }

  /** One more container of the nodes' image, on their network. It is not started yet. */
  GenericContainer<?> guest() {
    return new GenericContainer<>(inspect("node1").getConfig().getImage())
        .withNetworkMode(network())
        .withCreateContainerCmdModifier(
            create ->
                create
                    .getHostConfig()
                    .withDns(Ports.LOOPBACK)
                    .withDnsOptions(List.of("timeout:1", "attempts:1")));
  }

  private String network() {
    return project + "_default";
  }

  private String id(String service) {
    return ids(Map.of("com.docker.compose.project", project, "com.docker.compose.service", service))
        .getFirst();
  }

  private List<String> ids(Map<String, String> labels) {
    return docker.listContainersCmd().withShowAll(true).withLabelFilter(labels).exec().stream()
        .map(container -> container.getId())
        .toList();
  }
}
