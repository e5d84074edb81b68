package dev.caucus.credentials;

import dev.caucus.machine.InputException;
import io.grpc.util.CertificateUtils;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;

/** One bundle: the cluster's authority, and a certificate from it with its private key. */
public record Credentials(X509Certificate authority, X509Certificate certificate, PrivateKey key) {
  /** Every member's certificate bears this name in place of a host's, so addresses may change. */
  public static final String SERVER_NAME = "caucus";

  static final String AUTHORITY_FILE = "ca.pem";
  static final String CERTIFICATE_FILE = "cert.pem";
  static final String KEY_FILE = "key.pem";

  /**
   * Reads a folder that {@code caucus credentials} made.
   *
   * @throws InputException if a file is missing or damaged, or the certificate has expired
   */
  public static Credentials load(Path bundle) {
    Credentials credentials =
        new Credentials(
            readCertificate(bundle.resolve(AUTHORITY_FILE)),
            readCertificate(bundle.resolve(CERTIFICATE_FILE)),
            readKey(bundle.resolve(KEY_FILE)));
    if (credentials.expiry().isBefore(Instant.now())) {
      throw new InputException(
          "The certificate in %s expired at %s; renew it with `caucus credentials --renew`."
              .formatted(bundle, credentials.expiry()));
    }
    return credentials;
  }

  public Role role() {
    return Role.of(certificate);
  }

  public Instant expiry() {
    return certificate.getNotAfter().toInstant();
  }

  /** Keeps the key out of logs. */
  @Override
  public String toString() {
    return role().subject();
  }

  static X509Certificate readCertificate(Path file) {
    return read(
        file,
        in -> (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(in));
  }

  static PrivateKey readKey(Path file) {
    return read(file, CertificateUtils::getPrivateKey);
  }

  private static <T> T read(Path file, Parser<T> parser) {
    try (InputStream in = Files.newInputStream(file)) {
      return parser.parse(in);
    } catch (NoSuchFileException e) {
      throw new InputException(
          file + " does not exist; give a folder that `caucus credentials` made.", e);
    } catch (AccessDeniedException e) {
      throw new InputException(file + " cannot be read by this user; change its owner.", e);
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new InputException(
          file + " is not the PEM file that `caucus credentials` made; copy it again.", e);
    }
  }

  private interface Parser<T> {
    T parse(InputStream in) throws IOException, GeneralSecurityException;
  }
}
