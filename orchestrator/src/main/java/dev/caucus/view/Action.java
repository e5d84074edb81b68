package dev.caucus.view;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a button of the dashboard asks for.
 *
 * @param name a fault, or an algorithm
 * @param targets of a fault
 * @param options of an algorithm, by name
 */
record Action(String name, List<String> targets, Map<String, String> options) {
  Action {
    // It comes from JSON, where anything may be missing.
    Objects.requireNonNull(name);
    targets = List.copyOf(targets);
    options = Map.copyOf(options);
  }
}
