package dev.caucus.cli;

import dev.caucus.v1.Member;

final class NodeCommand extends DaemonCommand {
  NodeCommand() {
    super(Member.Role.NODE);
  }
}
