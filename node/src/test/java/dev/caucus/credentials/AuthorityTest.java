package dev.caucus.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuthorityTest {
  @TempDir Path folder;

  @BeforeEach
  void create() {
    Authority.create(folder);
  }

  @Test
  void issuesOneBundleForEachRoleWithPrivateKeys() throws IOException {
    assertThat(Credentials.load(folder).role()).isEqualTo(Role.MEMBER);
    assertThat(Credentials.load(folder.resolve("application")).role()).isEqualTo(Role.APPLICATION);
    for (String key : List.of("key.pem", "application/key.pem", "authority/key.pem")) {
      assertThat(Files.getPosixFilePermissions(folder.resolve(key)))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Test
  void renewsUnderTheSameAuthority() throws GeneralSecurityException {
    Credentials old = Credentials.load(folder);
    Authority.renew(folder);
    Credentials renewed = Credentials.load(folder);
    assertThat(renewed.key()).isNotEqualTo(old.key());
    assertThat(renewed.authority()).isEqualTo(old.authority());
    renewed.certificate().verify(old.authority().getPublicKey());
  }

  @Test
  void neverOverwritesCredentials() {
    assertThatThrownBy(() -> Authority.create(folder))
        .hasMessageContaining("already has credentials");
  }

  @Test
  void namesAMissingOrDamagedFile() throws IOException {
    Files.writeString(folder.resolve("key.pem"), "not a key");
    assertThatThrownBy(() -> Credentials.load(folder))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("key.pem is not");
    assertThatThrownBy(() -> Credentials.load(folder.resolve("nowhere")))
        .hasMessageContaining("ca.pem does not exist");
  }
}
