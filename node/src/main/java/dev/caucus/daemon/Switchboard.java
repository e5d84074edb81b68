package dev.caucus.daemon;

import dev.caucus.transport.Loop;
import dev.caucus.transport.PeerService;
import dev.caucus.v1.Frame;
import dev.caucus.v1.Hello;
import dev.caucus.v1.Membership;
import dev.caucus.v1.Receipt;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Checks who is calling, and passes each frame to the service or to the runs. Either loop may call
 * it, though a link is normally read on the loop that it is for.
 */
final class Switchboard implements PeerService.Inbox {
  private final Self self;
  private final Loop loop;
  private final Service service;
  private final Runs runs;
  private final Consumer<Membership> newerMembership;

  Switchboard(
      Self self, Loop loop, Service service, Runs runs, Consumer<Membership> newerMembership) {
    this.self = self;
    this.loop = loop;
    this.service = service;
    this.runs = runs;
    this.newerMembership = newerMembership;
  }

  @Override
  public Optional<String> admit(Hello hello) {
    if (self.isBlank()) {
      return Optional.of("the process at its address is blank");
    }
    if (!hello.getClusterId().equals(self.membership().getClusterId())) {
      return Optional.of("the process at its address belongs to another cluster");
    }
    if (!hello.getTo().equals(self.name()) || hello.getFrom().equals(self.name())) {
      return Optional.of("the process at its address is " + self.name());
    }
    if (self.knowsHeirOf(hello)) {
      return Optional.of("this process has been replaced, and should be stopped");
    }
    Consumer<Lane> heard = lane -> lane.mesh().heardFrom(hello.getFrom(), hello.getBoot());
    loop.enter(() -> service.lanes().forEach(heard));
    runs.loop().execute(() -> heard.accept(runs.lane()));
    return Optional.empty();
  }

  @Override
  public Receipt receipt() {
    return Receipt.newBuilder()
        .setBoot(self.boot())
        .setRevision(self.membership().getRevision())
        .setElection(self.news().election().getId())
        .build();
  }

  @Override
  public Executor accept(Hello hello, Frame frame) {
    if (frame.getMembership().getRevision() > self.membership().getRevision()) {
      newerMembership.accept(frame.getMembership());
    }
    if (frame.hasElection()) {
      runs.loop().execute(() -> runs.hearOf(frame.getElection()));
    }
    if (hello.getLane() == Hello.Lane.RUNS) {
      // As a task, even on that loop: what a user's algorithm throws must not end the stream.
      runs.loop().execute(() -> runs.receive(hello.getFrom(), frame));
      return runs.loop();
    }
    loop.enter(() -> service.receive(hello, frame));
    return loop;
  }
}
