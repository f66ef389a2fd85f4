package dev.tacitdb.planner.optimize.problem;

/**
 * A result that some plan computes on its way. It means the same rows in every plan.
 *
 * @param members 0 for the output of the whole part; else two or more, but not all, of its joins'
 */
public record Point(int part, long members) {
  public static Point after(int part) {
    return new Point(part, 0);
  }
}
