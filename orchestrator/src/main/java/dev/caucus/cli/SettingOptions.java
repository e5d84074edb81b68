package dev.caucus.cli;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** One option for each {@link Parameter}, so that no command has to know an algorithm's. */
final class SettingOptions {
  private static final int ORDER_IN_HELP = 500;

  private final CommandSpec command;
  private final Map<String, OptionSpec> options = new TreeMap<>();

  SettingOptions(CommandSpec command) {
    this.command = command;
  }

  void offer(List<Algorithm> algorithms) {
    Map<String, Map<Parameter<?>, List<String>>> takers = new LinkedHashMap<>();
    for (Algorithm algorithm : algorithms) {
      for (Parameter<?> parameter : algorithm.parameters()) {
        takers
            .computeIfAbsent(parameter.name(), name -> new LinkedHashMap<>())
            .computeIfAbsent(parameter, meaning -> new ArrayList<>())
            .add(algorithm.name());
      }
    }
    takers.keySet().removeAll(options.keySet());
    takers.forEach(this::add);
  }

  /** The text that was given, by the parameter's name. */
  Map<String, String> given() {
    Map<String, String> given = new TreeMap<>();
    options.forEach(
        (name, option) -> {
          String text = option.getValue();
          if (text != null) {
            given.put(name, text);
          }
        });
    return given;
  }

  /** Algorithms may mean different things by one name, and each meaning gets a line of help. */
  private void add(String name, Map<Parameter<?>, List<String>> takers) {
    String flag = "--" + name;
    if (command.findOption(flag) != null) {
      throw new InputException(
          "The algorithm has a parameter '%s', but this command has its own %s; rename it."
              .formatted(name, flag));
    }
    List<String> help = new ArrayList<>();
    takers.forEach(
        (meaning, names) ->
            help.add((String.join(", ", names) + ": " + meaning.description()).replace("%", "%%")));
    OptionSpec option =
        OptionSpec.builder(flag)
            .type(String.class)
            .paramLabel(takers.keySet().iterator().next().label())
            .order(ORDER_IN_HELP + options.size())
            .description(help.toArray(String[]::new))
            .build();
    command.addOption(option);
    options.put(name, option);
  }
}
