package dev.caucus.sim;

import dev.caucus.trace.RunSummary;
import java.util.LongSummaryStatistics;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * What many runs came to. It does not depend on how they were shared among the cores.
 *
 * @param failures the problem of each seed that failed
 * @param messages over the totals of all runs
 */
public record Seeds(SortedMap<Long, String> failures, LongSummaryStatistics messages) {
  /** Runs the seeds from the first onwards, on all cores. */
  public static Seeds search(long first, long count, LongFunction<RunSummary> run) {
    return search(first, count, Runtime.getRuntime().availableProcessors(), run);
  }

  public static Seeds search(long first, long count, int threads, LongFunction<RunSummary> run) {
    SortedMap<Long, String> failures = new ConcurrentSkipListMap<>();
    AtomicLong taken = new AtomicLong();
    LongSummaryStatistics messages =
        IntStream.range(0, threads)
            .parallel()
            .collect(
                LongSummaryStatistics::new,
                (totals, worker) -> {
                  for (long i = taken.getAndIncrement(); i < count; i = taken.getAndIncrement()) {
                    RunSummary summary = run.apply(first + i);
                    totals.accept(summary.total());
                    String problem = summary.outcome().problem();
                    if (problem != null) {
                      failures.put(first + i, problem);
                    }
                  }
                },
                LongSummaryStatistics::combine);
    return new Seeds(failures, messages);
  }

  public boolean ok() {
    return failures.isEmpty();
  }

  public long runs() {
    return messages.getCount();
  }
}
