package dev.tacitdb.planner.relational;

import static org.apache.calcite.util.Static.RESOURCE;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.protocol.SqlState;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.runtime.Resources;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** PostgreSQL's SQLSTATEs for the errors of Calcite's validator. */
final class ValidationErrors {

  /** By message template, which is the only identity that an error shows. */
  private static final Map<String, SqlState> STATES = new HashMap<>();

  static {
    map(
        SqlState.UNDEFINED_TABLE,
        RESOURCE.objectNotFound(""),
        RESOURCE.objectNotFoundWithin("", ""),
        RESOURCE.objectNotFoundDidYouMean("", ""),
        RESOURCE.objectNotFoundWithinDidYouMean("", "", ""),
        RESOURCE.tableNameNotFound(""),
        RESOURCE.tableNameNotFoundDidYouMean("", ""),
        RESOURCE.unknownIdentifier(""));
    map(
        SqlState.UNDEFINED_COLUMN,
        RESOURCE.columnNotFound(""),
        RESOURCE.columnNotFoundDidYouMean("", ""),
        RESOURCE.columnNotFoundInTable("", ""),
        RESOURCE.columnNotFoundInTableDidYouMean("", "", ""),
        RESOURCE.unknownField(""));
    map(
        SqlState.AMBIGUOUS_COLUMN,
        RESOURCE.columnAmbiguous(""),
        RESOURCE.columnInUsingNotUnique(""));
    map(SqlState.DUPLICATE_ALIAS, RESOURCE.fromAliasDuplicate(""));
    map(SqlState.DUPLICATE_COLUMN, RESOURCE.aliasListDuplicate(""));
    map(
        SqlState.GROUPING_ERROR,
        RESOURCE.notGroupExpr(""),
        RESOURCE.aggregateIllegalInClause(""),
        RESOURCE.aggregateIllegalInOrderBy(),
        RESOURCE.nestedAggIllegal());
    map(
        SqlState.INVALID_COLUMN_REFERENCE,
        RESOURCE.notSelectDistinctExpr(""),
        RESOURCE.orderByOrdinalOutOfRange(),
        RESOURCE.aliasListDegree(0, "", 0),
        RESOURCE.columnCountMismatch());
  }

  private ValidationErrors() {}

  static Refusal refusal(Resources.Inst error) {
    SqlState state = STATES.getOrDefault(error.raw(), SqlState.SYNTAX_ERROR);
    return new Refusal(state, error.str().replace('\0', '#'));
  }

  /**
   * Calcite takes some things that it does not know for mistakes. The tables are those seen so far.
   */
  static Refusal refusal(Resources.Inst error, SqlNode node, Set<String> tables) {
    SqlState state = STATES.get(error.raw());
    if (state == SqlState.UNDEFINED_COLUMN && node instanceof SqlIdentifier name) {
      MissingColumns.refuseUnsupported(name, tables);
    } else if (state == SqlState.GROUPING_ERROR
        && node instanceof SqlCall call
        && isOfOuterColumns(call)) {
      return outerAggregate();
    }
    return refusal(error);
  }

  static Refusal outerAggregate() {
    return Refusal.unsupported("An aggregate of an outer query's columns alone");
  }

  private static boolean isOfOuterColumns(SqlCall aggregate) {
    return aggregate.operandCount() > 0
        && aggregate.getOperandList().stream()
            .allMatch(
                a -> a instanceof SqlCall call && call.getOperator().equals(Opaque.OUTER_COLUMN));
  }

  private static void map(SqlState state, Resources.Inst... errors) {
    for (Resources.Inst error : errors) {
      STATES.put(error.raw(), state);
    }
  }
}
