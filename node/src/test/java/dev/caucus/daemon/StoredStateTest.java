package dev.caucus.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.quorum.Promise;
import dev.caucus.store.StorageException;
import dev.caucus.v1.Member;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredStateTest {
  @TempDir Path data;

  @Test
  void keepsItsDirectoryIdAndPromiseAcrossRestarts() {
    String directory;
    try (StoredState first = StoredState.open(data)) {
      directory = first.identity().getDirectory();
      first.save(new Promise(7, false));
    }
    try (StoredState second = StoredState.open(data)) {
      assertThat(second.identity().getDirectory()).isEqualTo(directory).isNotEmpty();
      assertThat(second.promise()).contains(new Promise(7, false));
    }
  }

  @Test
  void neverLowersThePromise() {
    try (StoredState stored = StoredState.open(data)) {
      stored.save(new Promise(9, false));
      stored.save(new Promise(4, false));
    }
    assertThat(StoredState.highestTerm(data, Member.getDefaultInstance())).hasValue(9);
  }

  @Test
  void onlyAFounderThatWasNeverReachedIsKnownToHaveNoVotes() {
    Member stranger = Member.newBuilder().setFoundingDirectory("emptied since").build();
    assertThat(StoredState.highestTerm(data, stranger)).isEmpty();
    try (StoredState stored = StoredState.open(data)) {
      Member founder =
          Member.newBuilder().setFoundingDirectory(stored.identity().getDirectory()).build();
      assertThat(StoredState.highestTerm(data, stranger)).isEmpty();
      assertThat(StoredState.highestTerm(data, founder)).hasValue(0);
      stored.save(stored.identity().toBuilder().setName("1").build());
      assertThat(StoredState.highestTerm(data, founder)).isEmpty();
    }
  }

  @Test
  void opensFormatOne() throws IOException {
    write("identity", 1, "0a0164" + "120135" + "1a07" + "0a0163" + "1003" + "3029");
    write("promise", 1, "082a");
    try (StoredState stored = StoredState.open(data)) {
      assertThat(stored.identity().getDirectory()).isEqualTo("d");
      assertThat(stored.identity().getName()).isEqualTo("5");
      assertThat(stored.identity().getMembership().getClusterId()).isEqualTo("c");
      assertThat(stored.identity().getMembership().getRevision()).isEqualTo(3);
      assertThat(stored.identity().getMembership().getTermAbove()).isEqualTo(41);
      assertThat(stored.promise()).contains(new Promise(42, false));
    }
  }

  @Test
  void refusesALaterFormat() throws IOException {
    write("identity", 2, "");
    assertThatThrownBy(() -> StoredState.open(data)).hasMessageContaining("has format 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"identity", "promise"})
  void neverTakesACutOrAlteredFileForABlankOne(String name) throws IOException {
    try (StoredState stored = StoredState.open(data)) {
      stored.save(new Promise(7, false));
    }
    byte[] whole = Files.readAllBytes(data.resolve(name));
    for (int at = 0; at < whole.length; at++) {
      byte[] altered = whole.clone();
      altered[at] ^= 1;
      for (byte[] damaged : new byte[][] {altered, Arrays.copyOf(whole, at)}) {
        Files.write(data.resolve(name), damaged);
        assertThatThrownBy(() -> StoredState.open(data))
            .isInstanceOf(StorageException.class)
            .hasMessageContaining(name + " is damaged");
        assertThat(data.resolve(name)).hasBinaryContent(damaged);
      }
    }
  }

  @Test
  void refusesVotesWithoutAnIdentity() throws IOException {
    write("promise", 1, "082a");
    assertThatThrownBy(() -> StoredState.open(data)).hasMessageContaining("no identity");
  }

  @Test
  void admitsOneNodeAtATime() {
    StoredState first = StoredState.open(data);
    assertThatThrownBy(() -> StoredState.open(data)).hasMessageContaining("Another node is using");
    first.close();
    StoredState.open(data).close();
  }

  private void write(String name, int version, String hex) throws IOException {
    byte[] body = HexFormat.of().parseHex(hex);
    ByteBuffer file =
        ByteBuffer.allocate(body.length + 12).putInt(0x43415543).putInt(version).put(body);
    CRC32C checksum = new CRC32C();
    checksum.update(file.array(), 0, file.position());
    Files.write(data.resolve(name), file.putInt((int) checksum.getValue()).array());
  }
}
