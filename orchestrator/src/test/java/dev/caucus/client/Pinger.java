package dev.caucus.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.caucus.credentials.Credentials;
import dev.caucus.transport.Address;
import io.grpc.netty.shaded.io.netty.handler.ssl.JdkSslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslProvider;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * Sends bare HTTP/2 pings, because gRPC's own client will not send more than one in ten seconds.
 */
final class Pinger implements AutoCloseable {
  private static final int SETTINGS = 4;
  private static final int PING = 6;
  private static final int GOAWAY = 7;
  private static final int HEADER_BYTES = 9;

  private final SSLSocket socket;

  Pinger(Address node, Credentials credentials) throws IOException {
    var tls =
        (JdkSslContext)
            SslContextBuilder.forClient()
                .sslProvider(SslProvider.JDK)
                .keyManager(credentials.key(), credentials.certificate())
                .trustManager(credentials.authority())
                .build();
    socket = (SSLSocket) tls.context().getSocketFactory().createSocket(node.host(), node.port());
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setApplicationProtocols(new String[] {"h2"});
    socket.setSSLParameters(parameters);
    socket.getOutputStream().write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(US_ASCII));
    send(SETTINGS, 0);
  }

  /** False if the node sends the client away instead. */
  boolean isAnswered() throws IOException {
    send(PING, Long.BYTES);
    DataInputStream in = new DataInputStream(socket.getInputStream());
    int type;
    do {
      int lengthAndType = in.readInt();
      type = lengthAndType & 0xff;
      in.skipNBytes(HEADER_BYTES - Integer.BYTES + (lengthAndType >>> 8));
    } while (type != PING && type != GOAWAY);
    return type == PING;
  }

  private void send(int type, int length) throws IOException {
    byte[] frame = ByteBuffer.allocate(HEADER_BYTES + length).putInt(length << 8 | type).array();
    socket.getOutputStream().write(frame);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
