package dev.caucus.bench.rig;

import com.google.common.math.Quantiles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;

/** Repeated readings of one figure. They print as their median and their range. */
public final class Samples {
  private final String unit;
  private final List<Double> values = new ArrayList<>();

  public Samples(String unit) {
    this.unit = unit;
  }

  /** Takes so many readings in nanoseconds, and shows them in milliseconds. */
  public static Samples timed(int trials, Callable<Long> nanos) throws Exception {
    Samples samples = new Samples("ms");
    for (int trial = 0; trial < trials; trial++) {
      samples.add(nanos.call() / 1e6);
    }
    return samples;
  }

  public void add(double value) {
    values.add(value);
  }

  /** To three significant digits. */
  public static String round(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  @Override
  public String toString() {
    Map<Integer, Double> at = Quantiles.percentiles().indexes(0, 50, 99, 100).compute(values);
    IntFunction<String> percentile = rank -> round(Objects.requireNonNull(at.get(rank)));
    return "%s %s (%s to %s%s, n=%d)"
        .formatted(
            percentile.apply(50),
            unit,
            percentile.apply(0),
            percentile.apply(100),
            values.size() < 100 ? "" : ", p99 " + percentile.apply(99),
            values.size());
  }
}
