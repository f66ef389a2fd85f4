package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.SqlWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Makes a write into a query for the rows that its sink needs, and lifts its other clauses. */
final class WriteLifter {
  private final Slots slots;
  private final QueryLifter queries;
  private final SqlWrite write;
  private final SqlWrite.Outline outline;
  private final Shape.Locks locks;

  WriteLifter(Slots slots, QueryLifter queries, SqlWrite write, Shape.Locks locks) {
    this.slots = slots;
    this.queries = queries;
    this.write = write;
    this.outline = write.outline();
    this.locks = locks;
  }

  Shape lift() {
    var returning =
        new Returning(
            outline.alias(),
            write.part(SqlWrite.FROM) != null,
            write.list(SqlWrite.RETURNING).stream().map(queries::item).toList());
    if (write.getKind() == SqlKind.INSERT) {
      return insert(returning);
    }
    Shape.Target target =
        write.getKind() == SqlKind.UPDATE
            ? new Shape.Update(outline.table(), outline.assigned(), returning, locks)
            : new Shape.Delete(outline.table(), returning, locks);
    return slots.shape(target, List.of(new Shape.Query(underWith(() -> rows(returning)))));
  }

  private Shape insert(Returning returning) {
    SqlNode source = Objects.requireNonNull(write.part(SqlWrite.SOURCE));
    List<Shape.Source> sources = new ArrayList<>();
    if (source.getKind() == SqlKind.VALUES) {
      for (Shape.Source part : queries.values().sources((SqlCall) source)) {
        sources.add(
            part instanceof Shape.Query query ? new Shape.Query(underWith(query::tree)) : part);
      }
    } else {
      sources.add(new Shape.Query(underWith(() -> queries.lift(source))));
    }
    SqlWrite.Arbiter arbiter = outline.arbiter();
    Conflict conflict =
        arbiter == null ? null : new Conflict(arbiter, outline.assigned(), values(), where());
    return slots.shape(
        new Shape.Insert(
            outline.table(),
            outline.inserted(),
            outline.overriding(),
            conflict,
            InsertSubqueries.of(
                outline, conflict, returning, query -> underWith(() -> withoutSchema(query))),
            returning,
            locks),
        sources);
  }

  private SqlNode underWith(Supplier<SqlNode> query) {
    SqlNodeList with = write.list(SqlWrite.WITH);
    return with.isEmpty() ? query.get() : queries.with(with, query);
  }

  private SqlNode rows(Returning returning) {
    List<SqlNode> items = new ArrayList<>();
    items.add(new SqlIdentifier(outline.alias(), ZERO).plusStar());
    values().forEach(value -> items.add(Labels.as(value, "value")));
    for (SqlNode leaf : returning.carried()) {
      if (SelectItems.isStar(leaf)) {
        items.add(SqlNode.clone(leaf));
        items.add(Labels.as(Opaque.function("null").call(), Returning.NO_USERS_LABEL));
      } else if (leaf instanceof SqlIdentifier) {
        items.add(Labels.as(SqlNode.clone(leaf), "carried"));
      } else {
        refuseAssignedColumns(leaf);
        items.add(Labels.as(leaf, "carried"));
      }
    }
    return withoutSchema(QueryLifter.select(items, tables(), where()));
  }

  /** The table stands under an alias, and an alias has no schema. */
  private SqlNode withoutSchema(SqlNode lifted) {
    List<String> table = List.of(Names.SCHEMA, outline.table());
    for (SqlIdentifier name : Leaves.names(lifted)) {
      if (outline.alias().equals(outline.table())
          && name.names.size() == 3
          && name.names.subList(0, 2).equals(table)) {
        name.setNames(name.names.subList(1, 3), null);
      }
    }
    return lifted;
  }

  private SqlNode tables() {
    SqlNode table = new SqlIdentifier(List.of(Shape.TARGET_SCHEMA, outline.table()), ZERO);
    SqlNode target = Labels.as(table, outline.alias());
    SqlNode others = queries.from(write.part(SqlWrite.FROM));
    return others == null
        ? target
        : new SqlJoin(
            ZERO,
            target,
            SqlLiteral.createBoolean(false, ZERO),
            JoinType.COMMA.symbol(ZERO),
            others,
            JoinConditionType.NONE.symbol(ZERO),
            null);
  }

  /** A subquery runs with the query, where a column still has its old value. */
  private void refuseAssignedColumns(SqlNode subquery) {
    for (SqlIdentifier name : Leaves.names(subquery)) {
      if (outline.assigned().contains(Names.last(name))
          && (name.isSimple() || Names.last(name.skipLast(1)).equals(outline.alias()))) {
        throw Refusal.unsupported("A subquery in RETURNING that names a column of SET");
      }
    }
  }

  private List<SqlNode> values() {
    return write.list(SqlWrite.VALUES).stream().map(queries.expressions()::cell).toList();
  }

  private @Nullable SqlNode where() {
    return queries.expressions().condition(write.part(SqlWrite.WHERE));
  }
}
