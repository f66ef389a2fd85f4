package dev.tacitdb.spark;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;

/** Follows the executors as they come and go. */
final class ExecutorCores extends SparkListener {
  private final Map<String, Integer> byExecutor = new HashMap<>();

  @Override
  public synchronized void onExecutorAdded(SparkListenerExecutorAdded added) {
    byExecutor.put(added.executorId(), added.executorInfo().totalCores());
    notifyAll();
  }

  @Override
  public synchronized void onExecutorRemoved(SparkListenerExecutorRemoved removed) {
    byExecutor.remove(removed.executorId());
  }

  synchronized int total() {
    return byExecutor.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** Waits for a first executor, and then for as long as others follow closely. */
  synchronized void awaitSettled(Duration first, Duration next) throws InterruptedException {
    long deadline = System.nanoTime() + first.toNanos();
    for (int known = 0; deadline - System.nanoTime() > 0; ) {
      if (byExecutor.size() > known) {
        known = byExecutor.size();
        deadline = System.nanoTime() + next.toNanos();
      }
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
