package dev.caucus.transport;

import dev.caucus.credentials.Role;
import io.grpc.util.AdvancedTlsX509TrustManager;
import io.grpc.util.AdvancedTlsX509TrustManager.SslSocketAndEnginePeerVerifier;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;

/**
 * Accepts only a member as a server. It takes the place of the JDK's check of the host name, which
 * first reads every public authority's certificate, and so slows each start.
 */
final class MemberCheck implements SslSocketAndEnginePeerVerifier {
  /** It checks the chain in full first. */
  static TrustManager trusting(X509Certificate authority)
      throws IOException, GeneralSecurityException {
    AdvancedTlsX509TrustManager trust =
        AdvancedTlsX509TrustManager.newBuilder()
            .setVerification(AdvancedTlsX509TrustManager.Verification.CERTIFICATE_ONLY_VERIFICATION)
            .setSslSocketAndEnginePeerVerifier(new MemberCheck())
            .build();
    trust.updateTrustCredentials(new X509Certificate[] {authority});
    return trust;
  }

  @Override
  public void verifyPeerCertificate(X509Certificate[] chain, String authType, Socket socket)
      throws CertificateException {
    requireMember(chain[0]);
  }

  @Override
  public void verifyPeerCertificate(X509Certificate[] chain, String authType, SSLEngine engine)
      throws CertificateException {
    requireMember(chain[0]);
  }

  private static void requireMember(X509Certificate server) throws CertificateException {
    if (Role.of(server) != Role.MEMBER) {
      throw new CertificateException("The server's certificate is not a member's.");
    }
  }
}
