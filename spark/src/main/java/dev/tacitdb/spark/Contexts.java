package dev.tacitdb.spark;

import dev.tacitdb.enclave.Engine;
import dev.tacitdb.server.cluster.Cluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/** Connects to a master, with the settings that suit sealed blocks. */
final class Contexts {
  private static final String STANDALONE = "spark://";
  private static final int CONNECT_MILLIS = 5000;

  /** Ciphertext does not compress, and the engine has a better checksum. */
  private static final Map<String, String> USUAL =
      Map.of(
          "spark.broadcast.checksum", "false",
          "spark.broadcast.compress", "false",
          "spark.shuffle.checksum.enabled", "false",
          "spark.shuffle.compress", "false",
          "spark.shuffle.spill.compress", "false",
          "spark.shuffle.file.buffer", "256k",
          // The engine collects a few partitions at a time.
          "spark.driver.maxResultSize", "0",
          "spark.locality.wait", "100ms",
          "spark.ui.enabled", "false",
          "spark.ui.showConsoleProgress", "false");

  /**
   * A task that runs out of memory must not end the server's JVM, and no other process has reason
   * to call its ports. Spark makes the secret itself.
   */
  private static final Map<String, String> IN_THE_SERVER =
      Map.of("spark.executor.killOnFatalError.depth", "0", "spark.authenticate", "true");

  private Contexts() {}

  static JavaSparkContext open(Cluster.Options options) throws IOException {
    SparkConf conf = base(options.master(), "Tacit");
    USUAL.forEach(conf::set);
    boolean isLocal = options.master().startsWith("local");
    if (isLocal) {
      IN_THE_SERVER.forEach(conf::set);
    }
    options.settings().forEach(conf::set);
    append(conf, "spark.plugins", TacitPlugin.class.getName());
    if (!isLocal) {
      append(conf, "spark.jars", jarOf(TacitPlugin.class) + "," + jarOf(Engine.class));
    }
    try {
      var spark = new JavaSparkContext(conf);
      quieten(spark.sc());
      return spark;
    } catch (Exception e) {
      throw new IOException(
          "Cannot use Spark at " + options.master() + ": " + JobFailure.behind(e).getMessage(), e);
    }
  }

  /** Spark's driver listens for executors, and need do so only where they are. */
  static SparkConf base(String master, String name) throws IOException {
    boolean onLoopback = master.startsWith("local") || reach(master);
    SparkConf conf = new SparkConf().setMaster(master).setAppName(name);
    conf.setIfMissing("spark.executor.syncLogLevel.enabled", "true");
    if (onLoopback) {
      String loopback = InetAddress.getLoopbackAddress().getHostAddress();
      conf.setIfMissing("spark.driver.host", loopback);
    }
    return conf;
  }

  /** An executor logs twenty lines for each task, until it is given a level. */
  static void quieten(SparkContext spark) {
    spark.setLogLevel(spark.getConf().get("spark.log.level", "WARN"));
  }

  static Path jarOf(Class<?> type) throws IOException {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException("Cannot find the jar of " + type, e);
    }
  }

  /**
   * Says whether a standalone master is on loopback. Spark would try an absent one for a minute,
   * and then fail with an account of something else.
   */
  private static boolean reach(String master) throws IOException {
    if (!master.startsWith(STANDALONE)) {
      return false;
    }
    List<String> failures = new ArrayList<>();
    for (String address : Pattern.compile(",").split(master.substring(STANDALONE.length()), -1)) {
      try (var socket = new Socket()) {
        var uri = new URI(STANDALONE + address);
        if (uri.getHost() == null || uri.getPort() < 0) {
          throw new URISyntaxException(address, "Write it as HOST:PORT");
        }
        socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()), CONNECT_MILLIS);
        return socket.getInetAddress().isLoopbackAddress();
      } catch (IOException | URISyntaxException | IllegalArgumentException e) {
        failures.add(e.toString());
      }
    }
    throw new IOException(
        "Cannot reach the Spark master at %s (%s). Start it, as `tacit cluster` does, or correct --spark"
            .formatted(master, String.join("; ", failures)));
  }

  private static void append(SparkConf conf, String name, String values) {
    conf.set(name, conf.contains(name) ? conf.get(name) + "," + values : values);
  }
}
