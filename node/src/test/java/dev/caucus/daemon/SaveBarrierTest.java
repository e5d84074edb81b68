package dev.caucus.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.store.StorageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class SaveBarrierTest {
  private final List<String> happened = new ArrayList<>();
  private final Queue<Runnable> disk = new ArrayDeque<>();
  private final SaveBarrier barrier =
      new SaveBarrier(
          Runnable::run, disk::add, reason -> happened.add("stop: " + reason.getMessage()));

  @Test
  void eachEffectWaitsForTheSavesBeforeIt() {
    barrier.pass(() -> happened.add("probe"));
    barrier.save(() -> happened.add("save 1"));
    barrier.pass(() -> happened.add("vote 1"));
    barrier.save(() -> happened.add("save 2"));
    barrier.pass(() -> happened.add("vote 2"));
    assertThat(happened).containsExactly("probe");

    disk.remove().run();
    assertThat(happened).containsExactly("probe", "save 1", "vote 1");

    disk.remove().run();
    assertThat(happened).containsExactly("probe", "save 1", "vote 1", "save 2", "vote 2");
  }

  @Test
  void aFailedSaveStopsTheNodeAndLetsNothingOut() {
    barrier.save(
        () -> {
          throw new StorageException("disk full");
        });
    barrier.pass(() -> happened.add("vote"));
    disk.remove().run();
    barrier.pass(() -> happened.add("beat"));
    assertThat(happened).containsExactly("stop: disk full");
  }
}
