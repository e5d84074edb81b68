package dev.caucus.locks;

/** A client's process. The machine knows it as one piece of text. */
record Owner(String host, long pid) {
  static Owner parse(String text) {
    int at = text.indexOf('@');
    return new Owner(text.substring(at + 1), Long.parseLong(text, 0, at, 10));
  }

  @Override
  public String toString() {
    return pid + "@" + host;
  }
}
