package dev.caucus.machine;

/** A question that the host's failure detector keeps putting to one peer. */
public record Watch(NodeId peer, Question question) {
  /** What the peer must keep answering yes to. */
  public enum Question {
    ALIVE,
    /** It is alive, and names itself as the leader. */
    LEADING
  }
}
