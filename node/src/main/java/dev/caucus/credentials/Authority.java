package dev.caucus.credentials;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.caucus.machine.InputException;
import dev.caucus.store.AtomicFile;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.UUID;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/**
 * A cluster's own certificate authority. Its folder is the bundle for nodes and operators, and
 * holds the bundle for applications and the authority's key in folders of their own.
 */
public final class Authority {
  public static final String APPLICATION_FOLDER = "application";

  private static final String AUTHORITY_KEY = "authority/key.pem";
  // Before its first P-256 signature the JDK builds a table, which would slow every process's
  // start.
  // Only the authority's signatures are checked in Java; those of a handshake are BoringSSL's work.
  private static final String AUTHORITY_CURVE = "secp384r1";
  private static final String BUNDLE_CURVE = "secp256r1";
  private static final Duration AUTHORITY_LIFE = Duration.ofDays(30 * 365);
  private static final Duration BUNDLE_LIFE = Duration.ofDays(10 * 365);
  // So that a host whose wall clock lags accepts a new certificate.
  private static final Duration BACKDATING = Duration.ofDays(2);

  private final X509Certificate certificate;
  private final PrivateKey key;

  private Authority(X509Certificate certificate, PrivateKey key) {
    this.certificate = certificate;
    this.key = key;
  }

  /** Whether {@link #create} has finished in this folder. */
  public static boolean existsIn(Path folder) {
    return Files.exists(folder.resolve(Credentials.CERTIFICATE_FILE));
  }

  /** Refuses a folder that has credentials, since a cluster may depend on them. */
  public static void create(Path folder) {
    if (existsIn(folder)) {
      throw new InputException(
          folder + " already has credentials; add --renew to renew them, or give another folder.");
    }
    writing(
        folder,
        () -> {
          KeyPair keys = newKeys(AUTHORITY_CURVE);
          X500Principal name = new X500Principal("CN=caucus authority " + UUID.randomUUID());
          X509v3CertificateBuilder draft =
              draft(name, name, keys.getPublic(), AUTHORITY_LIFE)
                  .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                  .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
          writePem(folder.resolve(AUTHORITY_KEY), "PRIVATE KEY", keys.getPrivate().getEncoded());
          new Authority(sign(draft, keys.getPrivate()), keys.getPrivate()).issueBundles(folder);
        });
  }

  /** Issues new bundles from the same authority, so that old and new ones trust each other. */
  public static void renew(Path folder) {
    Authority authority =
        new Authority(
            Credentials.readCertificate(folder.resolve(Credentials.AUTHORITY_FILE)),
            Credentials.readKey(folder.resolve(AUTHORITY_KEY)));
    writing(folder, () -> authority.issueBundles(folder));
  }

  private void issueBundles(Path folder)
      throws IOException, GeneralSecurityException, OperatorCreationException {
    issue(folder.resolve(APPLICATION_FOLDER), Role.APPLICATION);
    issue(folder, Role.MEMBER);
  }

  private void issue(Path bundle, Role role)
      throws IOException, GeneralSecurityException, OperatorCreationException {
    KeyPair keys = newKeys(BUNDLE_CURVE);
    X500Principal subject = new X500Principal(role.subject());
    X509v3CertificateBuilder draft =
        draft(certificate.getSubjectX500Principal(), subject, keys.getPublic(), BUNDLE_LIFE)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
            .addExtension(
                Extension.authorityKeyIdentifier,
                false,
                new JcaX509ExtensionUtils()
                    .createAuthorityKeyIdentifier(certificate.getPublicKey()));
    if (role == Role.MEMBER) {
      KeyPurposeId[] both = {KeyPurposeId.id_kp_clientAuth, KeyPurposeId.id_kp_serverAuth};
      GeneralName name = new GeneralName(GeneralName.dNSName, Credentials.SERVER_NAME);
      draft.addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(both));
      draft.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(name));
    } else {
      draft.addExtension(
          Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_clientAuth));
    }
    writePem(bundle.resolve(Credentials.AUTHORITY_FILE), "CERTIFICATE", certificate.getEncoded());
    writePem(bundle.resolve(Credentials.KEY_FILE), "PRIVATE KEY", keys.getPrivate().getEncoded());
    writePem(
        bundle.resolve(Credentials.CERTIFICATE_FILE), "CERTIFICATE", sign(draft, key).getEncoded());
  }

  private static X509v3CertificateBuilder draft(
      X500Principal issuer, X500Principal subject, PublicKey key, Duration life)
      throws IOException, GeneralSecurityException {
    Instant now = Instant.now();
    return new JcaX509v3CertificateBuilder(
            issuer,
            new BigInteger(127, new SecureRandom()),
            Date.from(now.minus(BACKDATING)),
            Date.from(now.plus(life)),
            subject,
            key)
        .addExtension(
            Extension.subjectKeyIdentifier,
            false,
            new JcaX509ExtensionUtils().createSubjectKeyIdentifier(key));
  }

  private static X509Certificate sign(X509v3CertificateBuilder draft, PrivateKey key)
      throws GeneralSecurityException, OperatorCreationException {
    return new JcaX509CertificateConverter()
        .getCertificate(draft.build(new JcaContentSignerBuilder("SHA384withECDSA").build(key)));
  }

  private static KeyPair newKeys(String curve) throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(new ECGenParameterSpec(curve));
    return generator.generateKeyPair();
  }

  private static void writePem(Path file, String type, byte[] content) throws IOException {
    StringWriter text = new StringWriter();
    try (PemWriter pem = new PemWriter(text)) {
      pem.writeObject(new PemObject(type, content));
    }
    Files.createDirectories(file.toAbsolutePath().getParent());
    AtomicFile.write(file, text.toString().getBytes(US_ASCII));
  }

  private static void writing(Path folder, Issuing issuing) {
    try {
      issuing.run();
    } catch (IOException e) {
      throw new InputException(
          "Cannot write credentials to %s (%s); give a folder that you may write to."
              .formatted(folder, AtomicFile.reason(e)),
          e);
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new IllegalStateException("This JVM cannot make ECDSA certificates.", e);
    }
  }

  private interface Issuing {
    void run() throws IOException, GeneralSecurityException, OperatorCreationException;
  }
}
