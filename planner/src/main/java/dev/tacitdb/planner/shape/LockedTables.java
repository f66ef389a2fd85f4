package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Parser;
import dev.tacitdb.planner.syntax.SqlLock;
import dev.tacitdb.protocol.SqlState;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables whose rows FOR UPDATE would lock: those of its FROM, and of the subqueries
 * there, but not those of a WITH query.
 */
final class LockedTables {
  private final Set<String> tables = new LinkedHashSet<>();
  private final Set<String> withQueries = new HashSet<>();

  private LockedTables() {}

  static Shape.Locks of(SqlLock lock) {
    if (lock.clauses().isEmpty()) {
      return new Shape.Locks(lock.tables(), lock.waits(), true);
    }
    var found = new LockedTables();
    found.noteWithQueries(lock);
    lock.clauses().forEach(clause -> found.select(clause.select(), clause.aliases()));
    return new Shape.Locks(List.copyOf(found.tables), lock.waits(), false);
  }

  private void noteWithQueries(SqlNode tree) {
    tree.accept(
        new SqlBasicVisitor<@Nullable Void>() {
          @Override
          public @Nullable Void visit(SqlCall call) {
            if (call instanceof SqlWithItem item) {
              withQueries.add(item.name.getSimple());
            }
            return super.visit(call);
          }
        });
  }

  private void select(SqlSelect select, List<String> aliases) {
    if (select.isDistinct()
        || !OrderLifter.distinctKeys(select).isEmpty()
        || select.getGroup() != null
        || select.getHaving() != null
        || select.getSelectList().stream().anyMatch(LockedTables::combinesRows)) {
      throw Refusal.unsupported("FOR UPDATE or FOR SHARE with DISTINCT, grouping or a window");
    }
    Set<String> missing = new HashSet<>(aliases);
    from(select.getFrom(), aliases, missing);
    if (!missing.isEmpty()) {
      throw new Refusal(
          SqlState.UNDEFINED_TABLE, "FOR UPDATE OF names " + missing + ", which FROM does not");
    }
  }

  private void from(@Nullable SqlNode from, List<String> aliases, Set<String> missing) {
    if (from instanceof SqlJoin join) {
      from(join.getLeft(), aliases, missing);
      from(join.getRight(), aliases, missing);
    } else if (from != null
        && (aliases.isEmpty() || missing.remove(SqlValidatorUtil.alias(from)))) {
      item(from);
    }
  }

  private void item(SqlNode item) {
    if (item instanceof SqlIdentifier name) {
      String table = Names.table(name);
      if (!table.equals(Parser.NO_TABLE) && !(name.isSimple() && withQueries.contains(table))) {
        tables.add(table);
      }
    } else if (item instanceof SqlSelect select) {
      select(select, List.of());
    } else if (item instanceof SqlWith with) {
      item(with.body);
    } else if (item instanceof SqlJoin) {
      from(item, List.of(), new HashSet<>());
    } else if (item instanceof SqlOrderBy
        || item.isA(Set.of(SqlKind.AS, SqlKind.LATERAL, SqlKind.EXPLICIT_TABLE))) {
      item(((SqlCall) item).operand(0));
    } else if (item.isA(SqlKind.SET_QUERY)) {
      throw Refusal.unsupported("FOR UPDATE or FOR SHARE with UNION, INTERSECT or EXCEPT");
    }
  }

  private static boolean combinesRows(@Nullable SqlNode node) {
    return node instanceof SqlCall call
        && !call.isA(SqlKind.QUERY)
        && (call.getKind() == SqlKind.OVER
            || AggregateLifter.lifts(call)
            || call.getOperandList().stream().anyMatch(LockedTables::combinesRows));
  }
}
