package dev.caucus.cluster;

import dev.caucus.console.Failure;
import dev.caucus.machine.InputException;
import dev.caucus.v1.AssignRequest;
import dev.caucus.v1.ControlGrpc;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BiFunction;

/** Control calls that change members, made to many at once. Each of them must succeed. */
final class Calls {
  private Calls() {}

  static void assign(Cluster cluster, Membership membership, List<Member> members) {
    onEach(
        cluster,
        members,
        (control, member) ->
            control.assign(
                AssignRequest.newBuilder()
                    .setMembership(membership)
                    .setName(member.getName())
                    .build()));
    cluster.adopt(membership);
  }

  static void cut(Cluster cluster, Partition partition, List<Member> members) {
    onEach(
        cluster,
        members,
        (control, member) -> control.cut(partition.cutFor(cluster.membership(), member)));
  }

  private static void onEach(
      Cluster cluster,
      List<Member> members,
      BiFunction<ControlGrpc.ControlFutureStub, Member, Future<?>> call) {
    List<Future<?>> calls = new ArrayList<>();
    for (Member member : members) {
      calls.add(
          call.apply(
              ControlGrpc.newFutureStub(cluster.channel(member))
                  .withDeadlineAfter(Connections.CALL_LIMIT.plusSeconds(members.size())),
              member));
    }
    for (int i = 0; i < members.size(); i++) {
      try {
        calls.get(i).get();
      } catch (InterruptedException e) {
        throw Waiting.interrupted(e);
      } catch (ExecutionException e) {
        throw explained(members.get(i), e);
      }
    }
  }

  private static RuntimeException explained(Member member, ExecutionException failure) {
    Status status = Status.fromThrowable(failure);
    String who = Members.title(member) + " at " + member.getAddress();
    return switch (status.getCode()) {
      case FAILED_PRECONDITION, INVALID_ARGUMENT ->
          new InputException("Refused by " + who + ": " + status.getDescription(), failure);
      default ->
          new Failure(
              "The call to %s failed (%s); check `caucus status`, and repeat the command."
                  .formatted(who, status.getDescription()),
              failure);
    };
  }
}
