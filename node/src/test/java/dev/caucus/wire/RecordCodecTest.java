package dev.caucus.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.caucus.catalog.Catalog;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.topology.Generators;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
  private static final List<NodeId> NODES = Generators.generate("ring:3,0,7", 1).nodes();

  enum Colour {
    WHITE,
    BLACK
  }

  sealed interface Message {}

  record Empty() implements Message {}

  record Scalars(
      boolean flag,
      int small,
      long large,
      double cost,
      char letter,
      String text,
      Colour colour,
      Duration pause)
      implements Message {}

  record Nested(
      NodeId node,
      List<Message> inner,
      Set<NodeId> seen,
      Map<String, Object> plain,
      Optional<Long> maybe)
      implements Message {}

  record Unsendable(Thread thread) {}

  private static final Scalars SCALARS =
      new Scalars(true, -1, Long.MIN_VALUE, 0.1, 'é', "Zürich", Colour.BLACK, Duration.ofMillis(5));
  private static final Nested NESTED =
      new Nested(
          NODES.get(1),
          Arrays.asList(new Empty(), null, SCALARS),
          Set.copyOf(NODES),
          Map.of("list", List.of(1L, 2.5, "x"), "map", Map.of("flag", false)),
          Optional.empty());

  private final RecordCodec codec = new RecordCodec(Message.class, NODES);

  @Test
  void everyKindOfValueComesBackEqual() throws IOException {
    for (Record message : List.<Record>of(new Empty(), SCALARS, NESTED)) {
      assertThat(codec.decode(codec.typeOf(message), codec.encode(message))).isEqualTo(message);
    }
  }

  @Test
  void aTypeThatCannotBeSentIsNamedAtOnce() {
    assertThatThrownBy(() -> new RecordCodec(Unsendable.class, NODES))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("java.lang.Thread");
  }

  @Test
  void everyBuiltInAlgorithmCanBeSent() {
    assertThat(Catalog.all())
        .isNotEmpty()
        .allSatisfy(
            algorithm -> {
              assertThat(new RecordCodec(algorithm.messageType(), NODES).types()).isNotEmpty();
              algorithm
                  .outputType()
                  .ifPresent(type -> assertThat(new RecordCodec(type, NODES).types()).hasSize(1));
            });
  }

  @Test
  void damagedBytesGiveARecordOrAnIoException() {
    byte[] whole = codec.encode(NESTED).toByteArray();
    Random random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 5000; trial++) {
      byte[] damaged =
          Arrays.copyOf(whole, trial % 4 == 0 ? random.nextInt(1, whole.length) : whole.length);
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      try {
        assertThat(codec.decode(codec.typeOf(NESTED), ByteString.copyFrom(damaged)))
            .isInstanceOf(Nested.class);
      } catch (IOException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1000, 4999);
  }
}
