package dev.tacitdb.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;

/**
 * What Spark runs for each partition of a stage.
 *
 * @param script sealed, and what the worker's engine learns the stage from
 * @param whole blocks of the server's for every task
 */
record StageTask(long job, int stage, Content script, List<Shared> whole)
    implements FlatMapFunction<Iterator<Block>, Block> {
  @Override
  public Iterator<Block> call(Iterator<Block> fromOthers) throws Exception {
    TaskContext task = TaskContext.get();
    List<Block> inputs = new ArrayList<>();
    whole.forEach(shared -> inputs.add(shared.block()));
    fromOthers.forEachRemaining(inputs::add);
    inputs.sort(Block.IN_ORDER);
    return TacitPlugin.worker()
        .run(this, task.partitionId(), task.attemptNumber(), inputs)
        .iterator();
  }
}
