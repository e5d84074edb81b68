package dev.caucus.daemon;

import dev.caucus.credentials.Credentials;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import java.nio.file.Path;

/**
 * All that a blank process has.
 *
 * @param listen port 0 picks a free one
 * @param allowFaults lets an operator cut its links, and run an algorithm of their own in it
 */
public record DaemonConfig(
    Member.Role role, Address listen, Path data, Credentials credentials, boolean allowFaults) {}
