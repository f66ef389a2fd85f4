package dev.tacitdb.spark;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;

/**
 * Answers the executors' calls.
 *
 * @param jobs those that are running
 */
record Reception(WorkerSettings settings, Map<Long, Job> jobs, ExecutorCores executors) {
  /** It must not throw, since Spark would then leave the caller waiting. */
  Object answer(Call call) throws InterruptedException {
    if (call instanceof Call.Knock knock) {
      Job job = jobs.get(knock.job());
      return job == null ? new byte[0] : job.mailbox().knock(knock.caller(), knock.message());
    } else if (call instanceof Call.Traced traced) {
      Optional.ofNullable(jobs.get(traced.job())).ifPresent(job -> job.keepTrace(traced));
      return true;
    } else if (call instanceof Call.Ended asked) {
      var ended = new HashSet<>(asked.jobs());
      ended.removeIf(jobs::containsKey);
      return ended;
    }
    return settings.fields();
  }
}
