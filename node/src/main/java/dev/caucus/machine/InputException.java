package dev.caucus.machine;

/** What the user gave cannot be used. The message is a sentence with the cause and the remedy. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }
}
