package dev.caucus.credentials;

import java.security.cert.X509Certificate;
import java.util.Locale;

/** What a certificate allows. It stands in the certificate's subject. */
public enum Role {
  /** A node or an operator, who may call everything. */
  MEMBER,
  /** May lock and watch the leader, and nothing else. */
  APPLICATION;

  /** Any subject but a member's gets the lesser role. */
  public static Role of(X509Certificate certificate) {
    return certificate.getSubjectX500Principal().getName().equals(MEMBER.subject())
        ? MEMBER
        : APPLICATION;
  }

  String subject() {
    return "CN=caucus " + name().toLowerCase(Locale.ROOT);
  }
}
