package dev.tacitdb.driver.wire;

import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/**
 * What {@code attestation=insecure} means: any certificate passes for the engine's. The channel is
 * then safe from those who listen, and not from a host that poses as the engine.
 */
final class Unattested implements X509TrustManager {
  private Unattested() {}

  static SSLEngine newEngine() throws SSLException {
    try {
      SSLContext context = SSLContext.getInstance("TLSv1.3");
      context.init(null, new TrustManager[] {new Unattested()}, null);
      return context.createSSLEngine();
    } catch (GeneralSecurityException e) {
      throw new SSLException("This JVM has no TLS 1.3", e);
    }
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType) {}

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    throw new CertificateException("The driver serves no clients");
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
