package dev.tacitdb.spark;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;

/**
 * Lets executors call the server. Spark makes this by its name, and a JVM has one context and one
 * executor at most, so both ends are reached through static fields.
 */
public final class TacitPlugin implements SparkPlugin {
  private static volatile @Nullable Reception reception;
  private static volatile @Nullable PluginContext executor;
  private static @Nullable Worker worker;

  /** To be called before the context is made. */
  static void answerWith(Reception server) {
    reception = server;
  }

  /** The first task starts the engine, so that a failure to start reaches a client. */
  static synchronized Worker worker() throws Exception {
    if (worker == null) {
      worker = new Worker(requireNonNull(executor));
    }
    return worker;
  }

  @Override
  public DriverPlugin driverPlugin() {
    Reception server = requireNonNull(reception);
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext context, PluginContext plugin) {
        context.addSparkListener(server.executors());
        return Map.of();
      }

      @Override
      public Object receive(Object call) throws InterruptedException {
        return server.answer((Call) call);
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void init(PluginContext plugin, Map<String, String> settings) {
        executor = plugin;
      }

      @Override
      public void shutdown() {
        stopWorker();
      }
    };
  }

  private static synchronized void stopWorker() {
    if (worker != null) {
      worker.close();
      worker = null;
    }
  }
}
