package dev.tacitdb.planner.explain;

import dev.tacitdb.protocol.message.Reply;
import java.util.List;

/**
 * What one run of a plan did.
 *
 * @param steps in the order in which they ended, after the report that the first is about to begin
 * @param revealed all that the engine made public, in order
 * @param nanos from the sending of the request to the end of the reply
 * @param rows that it gave or wrote, which only the client knows
 */
public record Analysis(List<Timed> steps, List<Reply.Reveal> revealed, long nanos, long rows) {
  /** A report, and how long after the request it came. */
  public record Timed(Reply.StepEnded report, long nanos) {}
}
