package dev.caucus.cli;

import dev.caucus.v1.Member;

final class OracleCommand extends DaemonCommand {
  OracleCommand() {
    super(Member.Role.ORACLE);
  }
}
