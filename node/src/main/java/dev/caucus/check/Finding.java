package dev.caucus.check;

import dev.caucus.machine.Failures;

/** A broken property, before the run that leads to it has been put together. */
record Finding(String property, String problem) {
  static Finding thrown(String culprit, Throwable error) {
    return new Finding(Violation.EXCEPTION, Failures.in(culprit, error));
  }
}
