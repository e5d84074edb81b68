package dev.caucus.console;

import org.jspecify.annotations.Nullable;

/** A well-formed request did not succeed. The message is a sentence with the cause and remedy. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int exitStatus;

  public Failure(String message) {
    this(1, message, null);
  }

  public Failure(String message, Throwable cause) {
    this(1, message, cause);
  }

  public Failure(int exitStatus, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.exitStatus = exitStatus;
  }

  public int exitStatus() {
    return exitStatus;
  }
}
