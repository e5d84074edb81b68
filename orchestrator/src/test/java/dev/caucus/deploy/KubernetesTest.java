package dev.caucus.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import io.kubernetes.client.openapi.JSON;
import io.kubernetes.client.openapi.models.V1Container;
import io.kubernetes.client.openapi.models.V1Deployment;
import io.kubernetes.client.openapi.models.V1Job;
import io.kubernetes.client.openapi.models.V1PodDisruptionBudget;
import io.kubernetes.client.openapi.models.V1PodTemplateSpec;
import io.kubernetes.client.openapi.models.V1Service;
import io.kubernetes.client.openapi.models.V1StatefulSet;
import io.kubernetes.client.openapi.models.V1StatefulSetSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** The manifests, read into the classes that Kubernetes generates from its OpenAPI model. */
class KubernetesTest {
  private static final Path FOLDER = Path.of("../examples/kubernetes");
  private static final Map<String, Class<?>> MODELS =
      Map.of(
          "v1 Service", V1Service.class,
          "policy/v1 PodDisruptionBudget", V1PodDisruptionBudget.class,
          "apps/v1 StatefulSet", V1StatefulSet.class,
          "apps/v1 Deployment", V1Deployment.class,
          "batch/v1 Job", V1Job.class);

  private static String text = "";
  private static List<Object> resources;

  @BeforeAll
  static void readWhatKustomizeLists() throws IOException {
    Map<String, List<String>> kustomization =
        new Yaml().load(Files.readString(FOLDER.resolve("kustomization.yaml")));
    for (String file : kustomization.get("resources")) {
      text += "---\n" + Files.readString(FOLDER.resolve(file));
    }
    resources = parse(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          periodSeconds: 2     | periodSecond: 2 | periodSecond
          - name: node         | - stdin: true   | required field `name`
          replicas: 3          | replicas: three | three
          apiVersion: batch/v1 | apiVersion: v1  | v1 Job
          replicas: 2          | selector: {}    | duplicate key
          """)
  void theModelRefusesAMistake(String right, String wrong, String complaint) {
    assertThatThrownBy(() -> parse(text.replace(right, wrong))).hasMessageContaining(complaint);
  }

  @Test
  void theServiceAndTheBudgetCoverTheNodesAndNotTheWorkload() {
    Map<String, String> labels = nodes().getTemplate().getMetadata().getLabels();
    assertThat(
            List.of(
                only(V1Service.class).getSpec().getSelector(),
                only(V1PodDisruptionBudget.class).getSpec().getSelector().getMatchLabels(),
                nodes().getSelector().getMatchLabels()))
        .containsOnly(labels);
    assertThat(workload().getMetadata().getLabels()).isNotEqualTo(labels);
  }

  @Test
  void nodesStartAndFindEachOtherBeforeTheyAreReady() {
    V1Service service = only(V1Service.class);
    assertThat(service.getMetadata().getName()).isEqualTo(nodes().getServiceName());
    assertThat(service.getSpec().getClusterIP()).isEqualTo("None");
    assertThat(service.getSpec().getPublishNotReadyAddresses()).isTrue();
    assertThat(nodes().getPodManagementPolicy()).isEqualTo("Parallel");
  }

  @Test
  void initAndTheWorkloadNameEveryPod() {
    List<String> ordinals =
        IntStream.range(0, nodes().getReplicas()).mapToObj(Integer::toString).toList();
    String pod = only(V1StatefulSet.class).getMetadata().getName() + "-%s.%s:7400";
    String endpoints =
        String.join(
            ",", ordinals.stream().map(n -> pod.formatted(n, nodes().getServiceName())).toList());

    assertThat(container(only(V1Job.class).getSpec().getTemplate()).getArgs())
        .contains(endpoints, "--topology=complete:" + String.join(",", ordinals));
    assertThat(container(workload()).getEnv().getFirst().getValue()).isEqualTo(endpoints);
  }

  private static V1StatefulSetSpec nodes() {
    return only(V1StatefulSet.class).getSpec();
  }

  private static V1PodTemplateSpec workload() {
    return only(V1Deployment.class).getSpec().getTemplate();
  }

  private static V1Container container(V1PodTemplateSpec pod) {
    return pod.getSpec().getContainers().getFirst();
  }

  private static <T> T only(Class<T> model) {
    List<T> found = resources.stream().filter(model::isInstance).map(model::cast).toList();
    assertThat(found).hasSize(1);
    return found.getFirst();
  }

  /** The generated classes refuse a field that is unknown, missing or of another type. */
  private static List<Object> parse(String yaml) {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    List<Object> parsed = new ArrayList<>();
    for (Object document : new Yaml(options).loadAll(yaml)) {
      Map<?, ?> fields = (Map<?, ?>) document;
      String kind = fields.get("apiVersion") + " " + fields.get("kind");
      assertThat(MODELS).containsKey(kind);
      JsonElement json = JSON.getGson().toJsonTree(document);
      parsed.add(JSON.getGson().fromJson(json, MODELS.get(kind)));
    }
    return parsed;
  }
}
