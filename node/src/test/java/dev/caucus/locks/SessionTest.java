package dev.caucus.locks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.permits.Answer;
import dev.caucus.transport.Loop;
import dev.caucus.v1.AcquireResponse;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SessionTest implements StreamObserver<AcquireResponse> {
  private static final int LOSSES = 5_000;

  private final BlockingQueue<AcquireResponse> written = new LinkedBlockingQueue<>();

  @Test
  void aFloodOfLossesLetsTimersRunAndNoRenewalOvertakesIt() throws Exception {
    try (Loop loop = new Loop("test-node")) {
      Session session = new Session(1, loop, null, this, () -> {});
      CompletableFuture<Integer> writtenBeforeTimer = new CompletableFuture<>();

      loop.execute(
          () -> {
            for (int handle = 0; handle < LOSSES; handle++) {
              session.tell(new Answer.Lost(1, handle, Answer.Loss.NOT_RENEWED, ""));
            }
            session.tell(new Answer.Renewed(1, 0, 0, true));
            loop.after(0, () -> writtenBeforeTimer.complete(written.size()));
          });

      assertThat(writtenBeforeTimer.get()).isLessThan(LOSSES / 10);
      for (int handle = 0; handle < LOSSES; handle++) {
        assertThat(written.take().getLost().getHandle()).isEqualTo(handle);
      }
      assertThat(written.take().hasRenewed()).isTrue();
    }
  }

  @Override
  public void onNext(AcquireResponse response) {
    written.add(response);
  }

  @Override
  public void onError(Throwable cause) {}

  @Override
  public void onCompleted() {}
}
