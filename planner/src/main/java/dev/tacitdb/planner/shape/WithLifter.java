package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Lifts the queries that a WITH names. */
final class WithLifter {
  private static final String SEED = "\0seed";

  private final UnaryOperator<SqlNode> queries;

  /** The names that no table may have here: those of recursive queries, outside their last term. */
  private final Set<String> unfinished = new HashSet<>();

  private int recursions;

  WithLifter(UnaryOperator<SqlNode> queries) {
    this.queries = queries;
  }

  SqlNode lift(SqlNodeList withList, Supplier<SqlNode> liftedBody) {
    var items = new SqlNodeList(ZERO);
    Set<String> names = new HashSet<>();
    for (SqlNode node : withList) {
      SqlWithItem item = (SqlWithItem) node;
      if (!names.add(item.name.getSimple())) {
        throw new Refusal(SqlState.DUPLICATE_ALIAS, "WITH names \"" + item.name + "\" twice");
      }
      SqlNode query = item.recursive.booleanValue() ? recursive(item) : queries.apply(item.query);
      items.add(item(item.name.getSimple(), item.columnList, query));
    }
    return new SqlWith(ZERO, items, liftedBody.get());
  }

  void checkReference(SqlIdentifier table) {
    if (table.isSimple() && unfinished.contains(table.getSimple())) {
      throw new Refusal(
          SqlState.INVALID_RECURSION,
          "The recursive query \"" + table + "\" can refer to itself only after its last UNION");
    }
  }

  /** Within the last term the query's name is a plain WITH query, which the marker replaces. */
  private SqlNode recursive(SqlWithItem item) {
    String name = item.name.getSimple();
    SqlNode query = item.query;
    if (query instanceof SqlWith with && with.body.getKind() == SqlKind.UNION) {
      return lift(with.withList, () -> recursive(item(name, item.columnList, with.body)));
    } else if (query.getKind() != SqlKind.UNION) {
      return without(name, query);
    }
    SqlCall union = (SqlCall) query;
    int id = recursions++;
    SqlNode seed = item(SEED, item.columnList, without(name, union.operand(0)));
    SqlNode workingTable = item(name, null, marked(new Recursive(id, true)));
    SqlNode terms =
        union
            .getOperator()
            .createCall(ZERO, marked(new Recursive(id, false)), queries.apply(union.operand(1)));
    return new SqlWith(ZERO, SqlNodeList.of(seed, workingTable), terms);
  }

  private SqlNode without(String name, SqlNode query) {
    unfinished.add(name);
    SqlNode lifted = queries.apply(query);
    unfinished.remove(name);
    return lifted;
  }

  private static SqlNode marked(Recursive marker) {
    return QueryLifter.select(
        List.of(SqlIdentifier.star(ZERO)),
        new SqlIdentifier(SEED, ZERO),
        Opaque.CONDITION.call(new Opaque(marker).call()));
  }

  /** Validation completes the list of columns, so each item has a copy. */
  private static SqlWithItem item(String name, @Nullable SqlNodeList columns, SqlNode query) {
    return new SqlWithItem(
        ZERO,
        new SqlIdentifier(name, ZERO),
        columns == null ? null : new SqlNodeList(columns, ZERO),
        query,
        SqlLiteral.createBoolean(false, ZERO));
  }
}
