package dev.tacitdb.planner.relational;

import static org.apache.calcite.util.Static.RESOURCE;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.runtime.Resources;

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

  private static void map(SqlState state, Resources.Inst... errors) {
    for (Resources.Inst error : errors) {
      STATES.put(error.raw(), state);
    }
  }
}
