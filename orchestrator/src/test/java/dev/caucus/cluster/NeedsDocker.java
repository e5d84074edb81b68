package dev.caucus.cluster;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips a class where there is no engine, and says so. {@code .ci/docker} allows no skip. */
@Retention(RetentionPolicy.RUNTIME)
@Tag("docker")
@ExtendWith(NeedsDocker.Condition.class)
@interface NeedsDocker {
  final class Condition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      if (context.getTestMethod().isPresent()) {
        return ConditionEvaluationResult.enabled("Its class is.");
      }
      DockerCli.Outcome engine = DockerCli.docker("version");
      if (engine.succeeded()) {
        return ConditionEvaluationResult.enabled("Docker answers.");
      }
      String message =
          "SKIPPED %s, which needs a Docker engine: %s"
              .formatted(context.getDisplayName(), engine.reason());
      System.err.println(message);
      return ConditionEvaluationResult.disabled(message);
    }
  }
}
