package dev.caucus.bench.cases;

import com.google.common.base.Preconditions;
import dev.caucus.bench.programs.BareGrpc;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import dev.caucus.bench.rig.Samples;
import dev.caucus.bench.rig.Signal;
import dev.caucus.bench.systems.Caucus;
import dev.caucus.bench.systems.Contestant;
import dev.caucus.bench.systems.Ensemble;
import dev.caucus.bench.systems.Etcd;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** The command line, as whole processes. */
public final class Commands {
  private static final List<Contestant.WithCommand> SYSTEMS =
      List.of(new Caucus(1_000), Etcd.DEFAULTS);

  private Commands() {}

  public static void wholeProcess(Rig rig) throws Exception {
    for (Contestant.WithCommand system : SYSTEMS) {
      try (Ensemble ensemble = Ensemble.start(rig, system, 3)) {
        int port = ensemble.port(0);
        time(rig, "lock -- true", system, system.lockCommand(rig, port, "brief").with("true"));
        if (system instanceof Caucus) {
          time(rig, "status", system, Caucus.command(rig, port, "status"));
          time(rig, "one TLS call", "bare JVM", bareCall(rig, port, "-Xshare:auto"));
          Path archive = rig.path("archive");
          bareCall(rig, port, "-XX:ArchiveClassesAtExit=" + archive).run();
          time(
              rig,
              "one TLS call",
              "bare JVM, class archive",
              bareCall(rig, port, "-XX:SharedArchiveFile=" + archive));
        }
      }
    }
  }

  /** With the flags and the jars that a short command has, and none of the peers'. */
  private static Child bareCall(Rig rig, int port, String sharing) {
    return rig.java(
            BareGrpc.class,
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:ArchiveRelocationMode=0",
            "-Dkeystore.pkcs12.keyPbeIterationCount=1",
            "--class-path=bench/target/bench.jar:" + Rig.INSTALLATION.resolve("lib/caucus.jar"),
            sharing)
        .with(rig.credentials(), port);
  }

  private static void time(Rig rig, String what, Object subject, Child command) throws Exception {
    // The first runs warm the node, and the files' cache.
    Samples.timed(rig.scaled(3, 0), command::run);
    rig.report(what, subject.toString(), Samples.timed(rig.scaled(11, 1), command::run));
  }

  /** From the SIGKILL of a job until the job of a standby, on another member, has begun. */
  public static void standby(Rig rig) throws Exception {
    for (Contestant.WithCommand system : SYSTEMS) {
      try (Ensemble ensemble = Ensemble.start(rig, system, 3)) {
        AtomicInteger turn = new AtomicInteger();
        Supplier<Child> job =
            () ->
                system
                    .lockCommand(rig, ensemble.port(turn.getAndIncrement()), "job")
                    .with("sh", "-c", "echo running $$; exec sleep 60")
                    .start();
        Deque<Child> jobs = new ArrayDeque<>(List.of(job.get()));
        Callable<Long> trial =
            () -> {
              long pid = jobs.remove().await("^running").number(1);
              jobs.add(job.get());
              Rig.sleepMillis(2_000);
              long struck = Signal.SIGKILL.send(rig, ProcessHandle.of(pid).orElseThrow());
              long gap = jobs.element().await("^running").nanos() - struck;
              Preconditions.checkState(gap > 0, "Two jobs ran at once");
              return gap;
            };
        rig.report(
            "standby's job after a job's SIGKILL",
            system.toString(),
            Samples.timed(rig.scaled(9, 1), trial));
        jobs.element().close();
      }
    }
  }
}
