package dev.caucus.quorum;

import static dev.caucus.quorum.Station.NEVER;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.NodeId;
import dev.caucus.quorum.ElectionMessage.Beat;
import dev.caucus.quorum.ElectionMessage.Grant;
import dev.caucus.quorum.ElectionMessage.Probe;
import dev.caucus.quorum.ElectionMessage.Probed;
import dev.caucus.quorum.ElectionMessage.Release;
import dev.caucus.quorum.ElectionMessage.Vote;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One voter's part in quorum bully, rules A1 to A9. Its machine calls {@link #expire} first in
 * every event, and {@link #tick} on the timer of that name.
 */
public final class Elector {
  private static final String HAND_OVER = "hand-over";
  private static final String CAMPAIGN = "campaign";

  /** What a scenario may ask of a voter. A campaign skips the pre-vote, which is always safe. */
  public static final List<String> ACTIONS = List.of(HAND_OVER, CAMPAIGN);

  private static final long FOUNDING_TICK_NANOS = Duration.ofMillis(20).toNanos();
  private static final int FOUNDING_LEASES = 2;

  private final transient Station station;
  private final Crier crier;
  private final Ballot ballot;
  private final Canvass canvass;
  private final Following following;
  private @Nullable Candidacy candidacy;
  private long orphanFrom = NEVER;
  private boolean pristine;
  private boolean draining;
  private boolean outOfTerms;

  /** The envelope makes an election message into one of the machine's own. */
  public Elector(Station station, Function<ElectionMessage, Record> envelope) {
    this.station = station;
    crier = new Crier(station, envelope);
    ballot = new Ballot(station);
    canvass = new Canvass(station);
    following = new Following(station, station.timing().lease());
  }

  /** A founder with nothing saved starts from term 0. Any other such voter has lost its disk. */
  public void boot(boolean founder) {
    Promise saved = station.saved();
    Promise promise = saved == null && founder ? new Promise(0, true) : saved;
    pristine = promise != null && promise.pristine();
    ballot.boot(promise);
  }

  /** Rule 0. A claim that has run out ends for good, whatever replies are still to come. */
  public void expire() {
    if (candidacy != null && station.now() >= candidacy.until()) {
      resign(null, "a majority did not answer in time");
    }
  }

  /** Ticks come quickly while a new cluster is not yet {@code settled}, so that it starts fast. */
  public void tick(boolean settled) {
    long tick = station.timing().tick();
    boolean hurried = isFounding() && !settled;
    station.wakeAt(
        Timer.TICK, station.now() + (hurried ? Math.min(tick, FOUNDING_TICK_NANOS) : tick));
    if (candidacy == null) {
      probe();
    } else if (!candidacy.hasWon()) {
      station.rule("A3 campaign");
      crier.tellVoters(candidacy.vote());
    } else if (draining && candidacy.heir() != null) {
      handOver("it is being drained");
    } else {
      station.rule("A5 lead");
      crier.beat(candidacy.claim());
    }
  }

  public void onMessage(NodeId from, ElectionMessage message) {
    switch (message) {
      case Probe probe -> onProbe(from, probe);
      case Probed probed -> onProbed(from, probed);
      case Vote vote -> onVote(from, vote);
      case Grant grant -> onGrant(from, grant);
      case Beat beat -> onBeat(from, beat);
      case Release release -> onRelease(release);
    }
  }

  private void probe() {
    if (!isOrphan() && ballot.isIntact()) {
      canvass.reset();
      return;
    }
    station.rule("A1 probe");
    if (isOrphan()) {
      following.suspect();
    }
    int rounds = canvass.nextRound(isEligible() && !defersToHighest());
    crier.tellVoters(new Probe(station.bootId(), station.now(), rounds));
  }

  private void onProbe(NodeId from, Probe probe) {
    station.rule("A2 pre-vote");
    boolean preferred = canvass.prefers(station.voters().rank(from), probe.rounds());
    boolean willing = isOrphan() && ballot.isIntact();
    crier.tell(
        from,
        new Probed(
            probe.bootId(),
            probe.sentAt(),
            willing,
            willing && preferred,
            ballot.freeIn(),
            ballot.isIntact(),
            ballot.promised()));
  }

  private void onProbed(NodeId from, Probed probed) {
    station.rule("A2 pre-vote");
    if (probed.bootId() != station.bootId()) {
      return;
    }
    int rank = station.voters().rank(from);
    ballot.see(probed.promised());
    if (probed.intact()) {
      ballot.witness(rank, probed.sentAt());
    }
    canvass.note(rank, probed);
    if (probed.backs()) {
      campaignIfBacked();
    }
  }

  /** A3, also on the timer {@link Timer#CAMPAIGN}. */
  public void campaignIfBacked() {
    long backedFrom = canvass.backedFrom();
    if (!isOrphan() || backedFrom == Canvass.NOT_BACKED) {
      return;
    }
    if (backedFrom <= station.now()) {
      campaign(null);
    } else {
      station.wakeAt(Timer.CAMPAIGN, backedFrom);
    }
  }

  /** Carries out one of {@link #ACTIONS}, and ignores any other word. */
  public void act(String action) {
    if (action.equals(HAND_OVER)) {
      handOver("it was asked to");
    } else if (action.equals(CAMPAIGN)) {
      campaign(null);
    }
  }

  private void campaign(@Nullable Claim released) {
    if (candidacy != null || !isEligible()) {
      return;
    }
    Claim claim = new Claim(ballot.nextTerm(), station.bootId());
    if (claim.term() > Promise.MAX_TERM) {
      outOfTerms = true;
      station.notice(
          "election",
          "Node "
              + station.self()
              + " cannot stand, as term "
              + claim.term()
              + " would not fit in a fence. Found a new cluster, and reset what checks fences.");
    } else if (ballot.vote(claim)) {
      station.rule("A3 campaign");
      canvass.reset();
      candidacy = new Candidacy(station, new Vote(claim, station.now(), released));
      crier.tellVoters(candidacy.vote());
    }
  }

  private void onVote(NodeId from, Vote vote) {
    station.rule("A4 vote");
    if (vote.released() != null) {
      release(vote.released());
    }
    if (ballot.vote(vote.claim())) {
      grant(from, vote.claim(), vote.sentAt());
    }
  }

  private void onGrant(NodeId from, Grant grant) {
    station.rule("A5 lead");
    ballot.see(grant.promised());
    Claim claim = grant.claim();
    if (candidacy != null
        && candidacy.claim().equals(claim)
        && candidacy.count(station.voters().rank(from), grant)) {
      station.announce(following.succeededBy(claim));
      following.hear(station.self(), claim);
      crier.firstBeat(claim);
    }
  }

  private void onBeat(NodeId from, Beat beat) {
    station.rule("A6 renew");
    Claim claim = beat.claim();
    if (!following.hear(from, claim)) {
      return;
    }
    if (candidacy != null && !candidacy.claim().equals(claim)) {
      resign(null, "node " + from + " leads");
    }
    ballot.see(claim.term());
    orphanFrom = station.now() + station.timing().patience();
    if (ballot.renew(claim)) {
      grant(from, claim, beat.sentAt());
    }
  }

  private void grant(NodeId to, Claim claim, long sentAt) {
    orphanFrom = station.now() + station.timing().patience();
    crier.tell(to, new Grant(claim, sentAt, ballot.promised(), isEligible()));
  }

  /** Passes leadership to the highest voter that would take it, if this node leads. */
  private void handOver(String reason) {
    NodeId heir = candidacy != null && candidacy.hasWon() ? candidacy.heir() : null;
    if (heir != null) {
      resign(heir, reason);
    }
  }

  /** Ends this reign, and stands again at once. */
  public void seekNewTerm(String reason) {
    resign(station.self(), reason);
  }

  /** A7. The claim ends here before anyone is told so. */
  private void resign(@Nullable NodeId heir, String reason) {
    Candidacy ended = candidacy;
    if (ended == null) {
      return;
    }
    station.rule("A7 resign");
    candidacy = null;
    String what = ended.hasWon() ? " stops leading in term " : " gives up its campaign for term ";
    String next = heir == null ? "." : "; node " + heir + " is to stand next.";
    station.notice(
        "resignation",
        "Node " + station.self() + what + ended.claim().term() + ", because " + reason + next);
    Release release = new Release(ended.claim(), heir, ballot.maxTerm());
    crier.tellVoters(release);
    if (ended.hasWon()) {
      crier.tellOnlookers(release);
    }
    onRelease(release);
  }

  private void onRelease(Release release) {
    station.rule("A8 release");
    ballot.see(release.maxTerm());
    if (release(release.claim()) && station.self().equals(release.heir())) {
      campaign(release.claim());
    }
  }

  /** A8. */
  private boolean release(Claim claim) {
    following.release(claim);
    boolean wasBound = ballot.release(claim);
    if (wasBound) {
      orphanFrom = NEVER;
    }
    return wasBound;
  }

  /** A draining voter still votes, but stands no more, and leads only until it finds an heir. */
  public void drain(boolean on) {
    draining = on;
    if (on) {
      handOver("it is being drained");
    }
  }

  private boolean isOrphan() {
    return station.now() >= orphanFrom;
  }

  private boolean isEligible() {
    return ballot.isIntact() && !draining && !outOfTerms;
  }

  private boolean isFounding() {
    return pristine && station.now() < FOUNDING_LEASES * station.timing().lease();
  }

  /** Founders come up in any order, and quick ticks would let the first few choose alone. */
  private boolean defersToHighest() {
    return isFounding() && following.term() == 0 && station.rank() < station.voters().size() - 1;
  }

  /** Whether this boot is the voter's first, with nothing to wait out. */
  public boolean isPristine() {
    return pristine;
  }

  public boolean isDraining() {
    return draining;
  }

  /** The term in which this node leads, or 0. */
  public long leadingTerm() {
    return candidacy != null && candidacy.hasWon() ? candidacy.claim().term() : 0;
  }

  /** This node's reign, which may have run out since its last event. */
  public @Nullable Reign reign() {
    long term = leadingTerm();
    return term == 0 ? null : new Reign(term, station.onHostClock(leadsUntil()));
  }

  private long leadsUntil() {
    return candidacy != null && candidacy.hasWon() ? candidacy.until() : NEVER;
  }

  public @Nullable NodeId leader(long now) {
    if (now < leadsUntil()) {
      return station.self();
    }
    NodeId followed = following.leader(now);
    return station.self().equals(followed) ? null : followed;
  }

  public Appearance appearance(int tokens) {
    long term = candidacy == null ? following.term() : candidacy.claim().term();
    return new Appearance(state(), null, tokens, term == 0 ? "no term" : "term " + term);
  }

  private String state() {
    if (candidacy != null) {
      return candidacy.hasWon() ? "leader" : "candidate";
    }
    return leader(station.now()) == null ? "undecided" : "follower";
  }

  public Standing standing(long now, boolean ready) {
    return new Standing(
        leader(now),
        following.term(),
        true,
        ready,
        ballot.promised(),
        !ballot.isIntact(),
        draining);
  }

  /** The timers that an elector sets. */
  public enum Timer {
    TICK,
    CAMPAIGN
  }
}
