package dev.tacitdb.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A {@code tacit serve} on loopback, with its data and its owner's files in one folder. */
final class TestServer implements AutoCloseable {
  static final String BACKEND = System.getProperty("tacit.backend", "native");

  private static final Pattern LISTENING = Pattern.compile("Listening on \\S+ port (\\d+)\\R");

  private final Path home;
  private final List<String> arguments;
  private final Map<String, String> environment;
  private volatile TacitProcess process;
  private volatile int port;

  TestServer(Path home, String... options) throws IOException, InterruptedException {
    this(home, Map.of(), options);
  }

  TestServer(Path home, Map<String, String> environment, String... options)
      throws IOException, InterruptedException {
    this.home = home;
    this.environment = environment;
    arguments = new ArrayList<>(List.of("serve", "--data", data().toString(), "--port", "0"));
    arguments.addAll(List.of(options));
    byDefault("--backend", BACKEND);
    // An enclave takes seconds to load each gibibyte of its heap and its threads' stacks.
    if (!arguments.contains("native") && !arguments.contains("--enclave")) {
      byDefault("--enclave-memory", "128m");
      byDefault("--max-connections", "64");
    }
    start();
  }

  private void byDefault(String option, String value) {
    if (!arguments.contains(option)) {
      arguments.addAll(List.of(option, value));
    }
  }

  static String ownerFiles(Path home) {
    return "keyFile="
        + URLEncoder.encode(home.resolve("owner.key").toString(), UTF_8)
        + "&trustFile="
        + URLEncoder.encode(home.resolve("trust").toString(), UTF_8);
  }

  void start() throws IOException, InterruptedException {
    process = new TacitProcess(home, arguments, environment);
    port = Integer.parseInt(process.await(LISTENING));
  }

  TacitProcess process() {
    return process;
  }

  Path data() {
    return home.resolve("data");
  }

  Socket openSocket() throws IOException {
    return new Socket(InetAddress.getLoopbackAddress(), port);
  }

  String address() {
    return "jdbc:tacit://127.0.0.1:" + port;
  }

  String url() {
    return address() + "?attestation=insecure&create=true&" + ownerFiles(home);
  }

  /** A URL that has this way to log in, in place of the key file. */
  String url(String credentials) {
    String trust = URLEncoder.encode(home.resolve("trust").toString(), UTF_8);
    return address() + "?attestation=insecure&trustFile=" + trust + "&" + credentials;
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  /** The properties are as in a URL. */
  Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection(url() + "&" + properties);
  }

  /** As {@code kill -9} does. */
  @Override
  public void close() {
    process.close();
  }
}
