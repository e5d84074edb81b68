package dev.caucus.locks;

import dev.caucus.permits.PermitsView;
import dev.caucus.permits.Request;
import dev.caucus.v1.Membership;

/**
 * A daemon's running permits machine. Every call comes on its loop, between the machine's events.
 */
public interface PermitsNode {
  void input(Request request);

  /** Logs an event that the machine cannot know of, as if the machine had announced it. */
  void announce(Record event);

  PermitsView view();

  /** The machine's clock. */
  long nowNanos();

  /** This node's name. */
  String name();

  /** The latest, because addresses may change while the machine runs. */
  Membership membership();
}
