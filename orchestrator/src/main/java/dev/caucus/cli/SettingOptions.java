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
    Map<String, Parameter<?>> parameters = new LinkedHashMap<>();
    Map<String, List<String>> takers = new TreeMap<>();
    for (Algorithm algorithm : algorithms) {
      for (Parameter<?> parameter : algorithm.parameters()) {
        parameters.putIfAbsent(parameter.name(), parameter);
        takers.computeIfAbsent(parameter.name(), name -> new ArrayList<>()).add(algorithm.name());
      }
    }
    parameters.forEach(
        (name, parameter) -> {
          if (!options.containsKey(name)) {
            add(parameter, String.join(", ", takers.getOrDefault(name, List.of())));
          }
        });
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

  private void add(Parameter<?> parameter, String takers) {
    String flag = "--" + parameter.name();
    if (command.findOption(flag) != null) {
      throw new InputException(
          "%s has a parameter '%s', but this command has its own %s; rename the parameter."
              .formatted(takers, parameter.name(), flag));
    }
    String help = takers + ": " + parameter.description();
    OptionSpec option =
        OptionSpec.builder(flag)
            .type(String.class)
            .paramLabel(parameter.label())
            .order(ORDER_IN_HELP + options.size())
            .description(help.replace("%", "%%"))
            .build();
    command.addOption(option);
    options.put(parameter.name(), option);
  }
}
