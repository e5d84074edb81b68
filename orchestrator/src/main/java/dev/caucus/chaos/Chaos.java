package dev.caucus.chaos;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Members;
import dev.caucus.cluster.Survey;
import dev.caucus.cluster.Undo;
import dev.caucus.cluster.Waiting;
import dev.caucus.console.Failure;
import dev.caucus.machine.InputException;
import dev.caucus.v1.Member;
import io.grpc.StatusRuntimeException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** One run of faults under lock load. The seed fixes the faults; the cluster decides the rest. */
public final class Chaos {
  private static final Duration POLL = Duration.ofMillis(10);

  private final Cluster cluster;
  private final Saboteur saboteur;
  private final List<Blow> blows;
  private final List<Blow> deck = new ArrayList<>();
  private final long seed;
  private final Random random;
  private final long beganNanos = System.nanoTime();
  private final List<History.Fault> faults = new ArrayList<>();

  /** With no blows given, it deals all that this cluster can take. */
  public Chaos(Cluster cluster, List<Blow> wanted, long seed) {
    this.cluster = cluster;
    this.saboteur = new Saboteur(cluster);
    this.seed = seed;
    this.random = new Random(seed);
    Survey survey = requireWhole(cluster);
    boolean cuttable =
        cluster.voters().stream()
            .allMatch(voter -> survey.description(voter).orElseThrow().getAllowsFaults());
    List<Blow> possible =
        List.of(Blow.values()).stream().filter(blow -> isPossible(blow, cuttable)).toList();
    blows = wanted.isEmpty() ? possible : wanted;
    if (blows.isEmpty() || !possible.containsAll(blows)) {
      throw new InputException(
          "This cluster can take %s: signals need one that `caucus up` started, and cuts need --allow-faults and enough voters."
              .formatted(possible.isEmpty() ? "no fault" : "only the faults " + possible));
    }
  }

  /** Mends the cluster at the end, also when it is interrupted. */
  public History run(Path credentials, Duration duration, Consumer<History.Fault> progress) {
    try (Undo mending = new Undo(saboteur::mend);
        Load load = new Load(cluster, credentials, seed, this::now)) {
      if (!awaitProgress(load)) {
        throw new Failure("No lock was granted even before the first fault; see `caucus status`.");
      }
      long end = now() + duration.toNanos();
      do {
        strike(load, progress);
      } while (now() < end && faults.getLast().recovered());
      return load.history(faults);
    } catch (StatusRuntimeException e) {
      throw new Failure("A node that no fault had hit does not answer; see its log.", e);
    }
  }

  /** Every third cut or so has a process fault inside it. */
  private void strike(Load load, Consumer<History.Fault> progress) {
    List<Strike> strikes = new ArrayList<>(List.of(draw(nextBlow())));
    List<Blow> signals = blows.stream().filter(blow -> !blow.cutsLinks()).toList();
    if (strikes.getFirst().blow().cutsLinks() && !signals.isEmpty() && random.nextInt(3) == 0) {
      strikes.add(draw(signals.get(random.nextInt(signals.size()))));
    }
    long from = now();
    for (Strike strike : strikes) {
      saboteur.deal(strike);
      Waiting.sleep(strike.length().dividedBy(strikes.size()));
    }
    strikes.reversed().forEach(saboteur::undo);
    long until = now();
    boolean recovered = awaitProgress(load);
    for (Strike strike : strikes) {
      faults.add(
          new History.Fault(
              strike.blow().toString(), strike.description(), from, until, recovered));
      progress.accept(faults.getLast());
    }
  }

  /** Dealt like cards, so that even a short run has every kind. */
  private Blow nextBlow() {
    if (deck.isEmpty()) {
      deck.addAll(blows);
      Collections.shuffle(deck, random);
    }
    return deck.removeLast();
  }

  private Strike draw(Blow blow) {
    return Strike.draw(random, blow, cluster.voters(), cluster.lease());
  }

  private boolean awaitProgress(Load load) {
    long since = now();
    long limit = cluster.electionTime().multipliedBy(2).toNanos();
    while (!load.hasProgressedSince(since) && now() - since < limit) {
      Waiting.sleep(POLL);
    }
    return load.hasProgressedSince(since);
  }

  private boolean isPossible(Blow blow, boolean cuttable) {
    if (!blow.cutsLinks()) {
      return cluster.home().isPresent();
    }
    return cuttable && cluster.voters().size() >= (blow == Blow.BRIDGE ? 3 : 2);
  }

  private static Survey requireWhole(Cluster cluster) {
    Survey survey = cluster.survey();
    for (Member voter : cluster.voters()) {
      if (!survey.isUp(voter)) {
        throw new Failure(
            "Chaos starts from a whole cluster, and %s %s; bring it back first."
                .formatted(Members.title(voter), survey.answer(voter).problem()));
      }
    }
    return survey;
  }

  private long now() {
    return System.nanoTime() - beganNanos;
  }
}
