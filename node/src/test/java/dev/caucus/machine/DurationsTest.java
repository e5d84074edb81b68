package dev.caucus.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DurationsTest {
  @Test
  void writesTheShortestExactDecimalAndReadsItBack() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      long nanos = random.nextLong(Duration.ofDays(3650).toNanos()) >> random.nextInt(60);
      nanos -= nanos % (long) Math.pow(10, random.nextInt(12));
      boolean inSeconds = nanos >= 1_000_000_000;
      BigDecimal amount = BigDecimal.valueOf(nanos, inSeconds ? 9 : 6).stripTrailingZeros();

      String text = Durations.format(Duration.ofNanos(nanos));

      assertThat(text).isEqualTo(amount.toPlainString() + (inSeconds ? "s" : "ms"));
      assertThat(Durations.parse(text)).hasNanos(nanos);
    }
  }

  @Test
  void readsFractionsOfEveryUnit() {
    assertThat(Durations.parse("0.1d")).hasMinutes(144);
    assertThat(Durations.parse(" 1.5 H")).hasMinutes(90);
    assertThat(Durations.parse("0.35m")).hasSeconds(21);
    assertThat(Durations.parse("007.001us")).hasNanos(7_001);
  }

  @Test
  void refusesMoreThanTenYearsHoweverManyDigits() {
    assertThat(Durations.parse("3650d")).hasDays(3650);
    for (String text : new String[] {"3650.001d", "9".repeat(400) + "us"}) {
      assertThatThrownBy(() -> Durations.parse(text)).hasMessageContaining("over ten years");
    }
  }
}
