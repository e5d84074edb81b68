package dev.caucus.cli;

import dev.caucus.v1.Member;

final class ServerCommand extends DaemonCommand {
  ServerCommand() {
    super(Member.Role.SERVER);
  }
}
