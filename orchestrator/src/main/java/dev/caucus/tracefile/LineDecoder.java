package dev.caucus.tracefile;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Shape;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Fields.Malformed;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Turns the lines of one trace into records, and checks that they tell of a possible run. */
final class LineDecoder {
  private final Set<String> processes = new HashSet<>();
  private final Map<Long, String> receiverByMessage = new HashMap<>();

  Header header(Fields line) {
    Fields bound = line.object("bound");
    line.texts("nodes").forEach(this::declare);
    if (processes.isEmpty()) {
      throw new Malformed("the header lists no nodes");
    }
    line.texts("helpers").forEach(this::declare);
    return new Header(
        line.requiredText("algorithm"),
        line.text("origin"),
        line.constant("shape", Shape.class),
        line.texts("nodes"),
        line.texts("helpers"),
        line.objects("links").stream().map(this::link).toList(),
        line.texts("initiators").stream().map(this::process).toList(),
        line.textByName("settings"),
        line.texts("messageTypes"),
        line.has("bound")
            ? new Algorithm.Bound(bound.requiredText("formula"), bound.number("messages"))
            : null);
  }

  Step step(Fields line) {
    Step.Kind kind = line.constant("kind", Step.Kind.class);
    boolean ofNetwork =
        kind == Step.Kind.PARTITION || kind == Step.Kind.HEAL || kind == Step.Kind.LOSE;
    String node =
        ofNetwork && line.text("node").isEmpty() ? "" : process(line.requiredText("node"));
    if (node.isEmpty() && (line.has("sent") || line.has("changes") || line.has("look"))) {
      throw new Malformed("only a process can send or change, and the step names no node");
    }
    long message = line.whole("message");
    if (kind == Step.Kind.RECEIVE) {
      noteArrival(message, node);
    }
    return new Step(
        node,
        line.whole("timeNanos"),
        kind,
        message,
        line.text("detail"),
        line.text("rule"),
        line.object("changes").values(),
        line.has("look") ? look(line.object("look")) : null,
        line.objects("sent").stream().map(this::sent).toList(),
        line.objects("notes").stream().map(LineDecoder::note).toList());
  }

  static Ending ending(Fields line) {
    if (line.flag("ok") == line.has("problem")) {
      throw new Malformed("an ending must have a 'problem' exactly when 'ok' is false");
    }
    return new Ending(
        line.textOrNull("problem"),
        line.textOrNull("violated"),
        line.textOrNull("leader"),
        line.object("result").values());
  }

  // The sending may be unknown: a node that is killed takes its last steps with it.
  private void noteArrival(long message, String node) {
    if (message <= 0) {
      throw new Malformed("a receive needs the id of its 'message'");
    }
    String receiver = receiverByMessage.putIfAbsent(message, node);
    if (receiver != null && !receiver.equals(node)) {
      throw new Malformed(
          "%s receives message %s, which was sent to %s".formatted(node, message, receiver));
    }
  }

  private Step.Sent sent(Fields sent) {
    long id = sent.whole("id");
    String to = process(sent.requiredText("to"));
    if (id <= 0) {
      throw new Malformed("a message needs a positive 'id'");
    }
    if (receiverByMessage.put(id, to) != null) {
      throw new Malformed("message " + id + " is sent, but an earlier line sent or received it");
    }
    return new Step.Sent(
        id, to, sent.requiredText("type"), sent.object("fields").values(), sent.flag("counted"));
  }

  private Step.Look look(Fields look) {
    String parent = look.textOrNull("parent");
    return new Step.Look(
        look.requiredText("state"),
        parent == null ? null : process(parent),
        Math.clamp(look.whole("tokens"), 0, Integer.MAX_VALUE),
        look.text("caption"));
  }

  private static Step.Note note(Fields note) {
    return new Step.Note(note.requiredText("type"), note.object("fields").values());
  }

  private Header.Link link(Fields link) {
    return new Header.Link(
        process(link.requiredText("from")),
        process(link.requiredText("to")),
        link.number("cost"),
        link.number("costBack"));
  }

  private void declare(String name) {
    if (name.isEmpty() || !processes.add(name)) {
      throw new Malformed("the name '" + name + "' is empty or listed twice");
    }
  }

  private String process(String name) {
    if (!processes.contains(name)) {
      throw new Malformed("the header lists no process '" + name + "'");
    }
    return name;
  }
}
