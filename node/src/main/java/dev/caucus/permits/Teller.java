package dev.caucus.permits;

import dev.caucus.permits.Answer.Granted;
import dev.caucus.permits.Answer.Loss;
import dev.caucus.permits.Answer.Lost;
import dev.caucus.permits.Answer.Refusal;
import dev.caucus.permits.Answer.Refused;
import dev.caucus.permits.Answer.Renewed;
import dev.caucus.permits.Request.Acquire;
import dev.caucus.quorum.LeaseTiming;
import dev.caucus.quorum.Station;
import java.util.List;
import java.util.function.Consumer;

/** Gives clients their answers, and with them their deadlines (C5). */
final class Teller {
  /** Logging a line for each of 100,000 permits would cost the node its lease. */
  private static final int MOST_LOSSES_LOGGED_SINGLY = 100;

  private final transient Station station;
  private final transient NodeLease lease;
  private final transient Consumer<Answer> outlet;

  Teller(Station station, NodeLease lease, Consumer<Answer> outlet) {
    this.outlet = outlet;
    this.station = station;
    this.lease = lease;
  }

  void granted(Applicant holder) {
    Session session = holder.session;
    long handle = holder.request.handle();
    outlet.accept(
        new Granted(session.id, handle, holder.slot, holder.fence, session.stamp, extend(session)));
  }

  void renewed(Session session, boolean serving) {
    outlet.accept(new Renewed(session.id, session.stamp, extend(session), serving));
  }

  /** The client counts from its stamp, which is older than the moment that the node heard it. */
  private long extend(Session session) {
    long deadline = Math.min(lease.until(), session.heardAt + station.timing().lease());
    session.deadline = Math.max(session.deadline, deadline);
    return LeaseTiming.shrunk(Math.max(0, deadline - session.heardAt));
  }

  void refused(Acquire request, Refusal reason, String sentence) {
    outlet.accept(new Refused(request.session(), request.handle(), reason, sentence));
  }

  /** The holders are those of one session, or of one lock. */
  void lost(List<Applicant> holders, Loss reason) {
    String sentence = "The permit was lost, because " + reason.cause() + ".";
    int count = 0;
    for (Applicant holder : holders) {
      Acquire request = holder.request;
      if (!holder.session.closed) {
        outlet.accept(new Lost(request.session(), request.handle(), reason, sentence));
      }
      if (++count <= MOST_LOSSES_LOGGED_SINGLY) {
        station.announce(
            new LockLost(request.lock(), holder.slot, holder.fence, request.owner(), reason));
      }
    }
    if (count > MOST_LOSSES_LOGGED_SINGLY) {
      station.notice(
          LockLost.KIND,
          (count - MOST_LOSSES_LOGGED_SINGLY)
              + " more permits were lost with those, because "
              + reason.cause()
              + ".");
    }
  }
}
