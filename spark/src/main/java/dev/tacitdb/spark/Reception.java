package dev.tacitdb.spark;

import java.util.HashSet;
import java.util.Map;

/**
 * Answers the executors' calls.
 *
 * @param jobs those that are running
 */
record Reception(WorkerSettings settings, Map<Long, Job> jobs, ExecutorCores executors) {
  Object answer(Call call) throws InterruptedException {
    if (call instanceof Call.Knock knock) {
      return running(knock.job()).mailbox().knock(knock.caller(), knock.message());
    } else if (call instanceof Call.Traced traced) {
      running(traced.job()).keepTrace(traced);
      return true;
    } else if (call instanceof Call.Ended asked) {
      var ended = new HashSet<>(asked.jobs());
      ended.removeIf(jobs::containsKey);
      return ended;
    }
    return settings;
  }

  private Job running(long number) {
    Job job = jobs.get(number);
    if (job == null) {
      throw new JobFailure("The job has ended");
    }
    return job;
  }
}
