package dev.caucus.quorum;

import dev.caucus.machine.Noteworthy;

/** An event that operators read about, and that no program needs to take apart. */
public record Notice(String kind, String sentence) implements Noteworthy {}
