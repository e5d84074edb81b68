package dev.caucus.scenario;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A variable of a machine or a field of a result; or, after dots, a part of one: to.P0.cost. */
public record Variable(String path) {
  String name() {
    return path.split("\\.", -1)[0];
  }

  /** Null also where a map has no such key yet. */
  @Nullable Object in(Map<String, ?> variables) {
    Object value = variables;
    for (String part : path.split("\\.", -1)) {
      value =
          switch (value) {
            case Map<?, ?> map -> map.get(part);
            case List<?> list
                when part.matches("\\d{1,9}") && Integer.parseInt(part) < list.size() ->
                list.get(Integer.parseInt(part));
            case null, default -> null;
          };
    }
    return value;
  }

  /** Keeps a misspelt name from passing for a value of none. */
  void requireAmong(Map<String, ?> variables, String owner) {
    if (!variables.containsKey(name())) {
      String choices =
          variables.isEmpty()
              ? "it is empty"
              : "choose from " + String.join(", ", new TreeSet<>(variables.keySet()));
      throw new InputException("%s has no %s; %s.".formatted(owner, Names.quote(name()), choices));
    }
  }
}
