package dev.caucus.live;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Survey;
import dev.caucus.cluster.Waiting;
import dev.caucus.v1.ControlGrpc;
import dev.caucus.v1.Member;
import io.grpc.Status;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;

/**
 * What came of one call to many members at once. A crowded machine answers slowly, so a silent
 * member is given up only when the cluster finds it paused or gone.
 *
 * @param failures in listed order
 */
record RunCalls<T>(Map<Member, T> answers, Map<Member, Status> failures) {
  private static final Duration BEFORE_ASKING_WHY = Duration.ofMillis(700);
  private static final Duration LIMIT = Duration.ofMinutes(2);

  static <T> RunCalls<T> to(
      Cluster cluster,
      List<Member> members,
      BiFunction<ControlGrpc.ControlFutureStub, Member, Future<T>> call) {
    Map<Member, Future<T>> open = new LinkedHashMap<>();
    for (Member member : members) {
      ControlGrpc.ControlFutureStub control = ControlGrpc.newFutureStub(cluster.channel(member));
      open.put(member, call.apply(control.withDeadlineAfter(LIMIT), member));
    }
    RunCalls<T> calls = new RunCalls<>(new LinkedHashMap<>(), new LinkedHashMap<>());
    try {
      for (Map.Entry<Member, Future<T>> one : open.entrySet()) {
        calls.await(cluster, one.getKey(), one.getValue());
      }
    } catch (InterruptedException e) {
      throw Waiting.interrupted(e);
    } finally {
      open.values().forEach(future -> future.cancel(true));
    }
    return calls;
  }

  private void await(Cluster cluster, Member member, Future<T> call) throws InterruptedException {
    while (!answers.containsKey(member) && !failures.containsKey(member)) {
      try {
        answers.put(member, call.get(BEFORE_ASKING_WHY.toNanos(), TimeUnit.NANOSECONDS));
      } catch (ExecutionException e) {
        failures.put(member, Status.fromThrowable(e));
      } catch (TimeoutException e) {
        Survey survey = cluster.survey();
        if (!survey.isUp(member)) {
          failures.put(
              member, Status.ABORTED.withDescription("it " + survey.answer(member).problem()));
        }
      }
    }
  }

  /** Why a call failed, as a clause about the member. */
  static String reason(Status status) {
    return switch (status.getCode()) {
      case ABORTED, NOT_FOUND, FAILED_PRECONDITION, INTERNAL ->
          clause(String.valueOf(status.getDescription()));
      case DEADLINE_EXCEEDED -> "one of its handlers does not return";
      default -> "its connection closed";
    };
  }

  private static String clause(String sentence) {
    return sentence.replaceFirst("^It ", "it ").replaceFirst("\\.$", "");
  }
}
