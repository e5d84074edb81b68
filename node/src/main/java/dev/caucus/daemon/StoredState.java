package dev.caucus.daemon;

import dev.caucus.quorum.Promise;
import dev.caucus.store.DirectoryLock;
import dev.caucus.store.StateFile;
import dev.caucus.store.StorageException;
import dev.caucus.v1.Member;
import dev.caucus.v1.StoredIdentity;
import dev.caucus.v1.StoredPromise;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/** A process's data directory. Its methods block, so they are never called on a loop. */
public final class StoredState implements AutoCloseable {
  private final DirectoryLock lock;
  private final StateFile<StoredIdentity> identityFile;
  private final StateFile<StoredPromise> promiseFile;
  private volatile StoredIdentity identity;
  private volatile Optional<Promise> promise;

  private StoredState(Path data, DirectoryLock lock) {
    this.lock = lock;
    identityFile = identityFile(data);
    promiseFile = promiseFile(data);
    promise = promiseFile.read().map(stored -> new Promise(stored.getTerm(), stored.getPristine()));
    identity = identityFile.read().orElseGet(() -> newIdentity(data));
  }

  static StoredState open(Path data) {
    DirectoryLock lock = DirectoryLock.take(data);
    try {
      return new StoredState(data, lock);
    } catch (StorageException e) {
      lock.close();
      throw e;
    }
  }

  /**
   * The highest term that the member with this directory has voted for or been told to exceed, or
   * nothing if its votes are gone.
   */
  public static OptionalLong highestTerm(Path data, Member member) {
    Optional<StoredPromise> promise = promiseFile(data).read();
    if (promise.isPresent()) {
      return OptionalLong.of(promise.get().getTerm());
    }
    StoredIdentity neverAssigned =
        StoredIdentity.newBuilder().setDirectory(member.getFoundingDirectory()).build();
    return identityFile(data).read().equals(Optional.of(neverAssigned))
        ? OptionalLong.of(0)
        : OptionalLong.empty();
  }

  StoredIdentity identity() {
    return identity;
  }

  Optional<Promise> promise() {
    return promise;
  }

  void save(StoredIdentity assigned) {
    identityFile.write(assigned);
    identity = assigned;
  }

  /** Never lowers the term: an operator may have raised it under a running machine. */
  void save(Promise offered) {
    long term = Math.max(offered.term(), promise.map(Promise::term).orElse(0L));
    Promise made = new Promise(term, offered.pristine());
    promiseFile.write(
        StoredPromise.newBuilder().setTerm(made.term()).setPristine(made.pristine()).build());
    promise = Optional.of(made);
  }

  void forgetPromise() {
    promiseFile.delete();
    promise = Optional.empty();
  }

  @Override
  public void close() {
    lock.close();
  }

  private StoredIdentity newIdentity(Path data) {
    if (promise.isPresent()) {
      throw new StorageException(
          "%s has votes but no identity file; empty it, start the node again, and give it its place with `caucus replace`."
              .formatted(data));
    }
    StoredIdentity blank =
        StoredIdentity.newBuilder().setDirectory(UUID.randomUUID().toString()).build();
    identityFile.write(blank);
    return blank;
  }

  private static StateFile<StoredIdentity> identityFile(Path data) {
    return new StateFile<>(data.resolve("identity"), StoredIdentity.parser());
  }

  private static StateFile<StoredPromise> promiseFile(Path data) {
    return new StateFile<>(data.resolve("promise"), StoredPromise.parser());
  }
}
