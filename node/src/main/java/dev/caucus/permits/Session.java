package dev.caucus.permits;

import dev.caucus.quorum.Station;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One client connection, with the one lease that covers all of its permits. */
final class Session {
  final long id;

  /** By handle. */
  final Map<Long, Applicant> applicants = new LinkedHashMap<>();

  /** The client's latest stamp, which it sent no later than {@link #heardAt}. */
  long stamp;

  long heardAt;

  /** No answer has let the client hold beyond this. */
  long deadline = Station.NEVER;

  int holders;
  boolean closed;

  Session(long id) {
    this.id = id;
  }

  /** A copy, so that the caller may remove them. */
  List<Applicant> select(Predicate<Applicant> wanted) {
    return applicants.values().stream().filter(wanted).toList();
  }
}
