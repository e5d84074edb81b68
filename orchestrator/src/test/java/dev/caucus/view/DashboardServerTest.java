package dev.caucus.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DashboardServerTest {
  private static final String CRASH = "{'name':'crash','targets':['3'],'options':{}}";

  private final List<List<String>> commands = new CopyOnWriteArrayList<>();
  private final DashboardServer server = newServer();
  private final URI address = URI.create(server.address());
  private final String ownHost = "Host: " + address.getAuthority();

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void runsWhatItsOwnPageAsksFor() throws IOException {
    String origin = "\r\nOrigin: http://" + address.getAuthority();
    assertThat(post(address.getPath(), ownHost + origin, CRASH))
        .startsWith("HTTP/1.1 200")
        .contains("\"command\":\"caucus crash 3\"");
    assertThat(commands).containsExactly(List.of("crash", "3"));
  }

  @Test
  void refusesAnotherTokenHostOrOrigin() throws IOException {
    String otherToken;
    try (DashboardServer other = newServer()) {
      otherToken = URI.create(other.address()).getPath();
    }
    assertThat(address.getHost()).isEqualTo("127.0.0.1");
    assertThat(
            List.of(
                post("/", ownHost, CRASH),
                post(otherToken, ownHost, CRASH),
                post(address.getPath(), "Host: other.test:" + address.getPort(), CRASH),
                post(address.getPath(), ownHost + "\r\nOrigin: http://other.test", CRASH),
                post(address.getPath(), ownHost + "\r\nOrigin: null", CRASH)))
        .allMatch(reply -> reply.startsWith("HTTP/1.1 403"));
    assertThat(commands).isEmpty();
  }

  @Test
  void runsNothingButFaultsAndBuiltInAlgorithms() throws IOException {
    for (String body :
        List.of(
            "null",
            "{'name':'crash'}",
            "{'name':'down','targets':[],'options':{}}",
            "{'name':'Mine.java','targets':[],'options':{}}",
            "{'name':'franklin','targets':[],'options':{'trace':'notes.txt'}}")) {
      assertThat(post(address.getPath(), ownHost, body)).startsWith("HTTP/1.1 400");
    }
    assertThat(commands).isEmpty();
  }

  @Test
  void aTargetIsNeverAnOption() throws IOException {
    post(address.getPath(), ownHost, CRASH.replace("3", "--json"));
    assertThat(commands).containsExactly(List.of("crash", "--", "--json"));
  }

  private DashboardServer newServer() {
    return new DashboardServer(
        0, Map::of, new Actions((words, output) -> commands.add(words) ? 0 : 1));
  }

  // The JDK's HTTP clients do not let a caller set Host.
  private String post(String folder, String headers, String json) throws IOException {
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      String request =
          "POST %saction HTTP/1.1\r\n%s\r\nConnection: close\r\nContent-Length: %s\r\n\r\n%s"
              .formatted(folder, headers, json.length(), json.replace('\'', '"'));
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
