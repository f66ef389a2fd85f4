package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.SqlWrite;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A lifted ON CONFLICT. It assigns no columns if it does nothing. */
public record Conflict(
    SqlWrite.Arbiter arbiter,
    List<String> columns,
    List<SqlNode> values,
    @Nullable SqlNode condition) {
  /** The name of the row that was to be inserted. */
  public static final String PROPOSED = "excluded";

  Stream<SqlNode> leaves() {
    return Stream.concat(values.stream(), Stream.ofNullable(condition)).flatMap(Leaves::of);
  }

  boolean maySkip() {
    return columns.isEmpty() || condition != null;
  }

  /** Whether a row that it updates several times ends up as the last alone would leave it. */
  boolean needsOnlyLastUpdate() {
    return IntStream.range(0, columns.size()).allMatch(this::keepsKey)
        && leaves()
            .allMatch(
                leaf ->
                    leaf instanceof SqlIdentifier name
                        && (name.names.get(0).equals(PROPOSED)
                            || !columns.contains(Names.last(name))));
  }

  /** A constraint's name does not tell its columns. */
  private boolean keepsKey(int assignment) {
    String column = columns.get(assignment);
    return (arbiter.constraint() == null && !arbiter.columns().contains(column))
        || (values.get(assignment) instanceof SqlIdentifier name
            && name.names.equals(List.of(PROPOSED, column)));
  }
}
