package dev.caucus.topofile;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import dev.caucus.topology.TopologyBuilder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * An edge's cost as its attributes so far give it.
 *
 * @param precedence that of the attribute which gave the value: cost overrides weight
 */
record Cost(double value, int precedence) {
  static final Cost MISSING = new Cost(1, -1);

  private static final List<String> ATTRIBUTES = List.of("weight", "cost");

  /** Narrower than Java's own syntax, which takes 1d, 0x1p3 and NaN. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "[-+]?(?:\\d{1,400}+(?:\\.\\d{0,400}+)?|\\.\\d{1,400}+)(?:[eE][-+]?\\d{1,9})?");

  static boolean isAttribute(String name) {
    return precedenceOf(name) >= 0;
  }

  static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  static double parse(String text) {
    if (!isNumber(text)) {
      throw notANumber(text, "");
    }
    double value = Double.parseDouble(text);
    TopologyBuilder.checkCost(value);
    return value;
  }

  static InputException notANumber(String text, String otherRemedy) {
    return new InputException(
        "The cost %s is not a number; write one such as 2 or 0.5%s."
            .formatted(Names.quote(text), otherRemedy));
  }

  /** The cost after one more attribute, which need not be about costs. */
  Cost with(String attribute, String text) {
    int offered = precedenceOf(attribute);
    if (offered < 0 || offered < precedence) {
      return this;
    }
    if (text.isBlank()) {
      // Graphviz cancels a default with an empty value.
      return offered == precedence ? MISSING : this;
    }
    return new Cost(parse(text.strip()), offered);
  }

  private static int precedenceOf(String attribute) {
    return ATTRIBUTES.indexOf(attribute.toLowerCase(Locale.ROOT));
  }
}
