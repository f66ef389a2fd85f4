package dev.tacitdb.planner.view;

import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Parser;
import dev.tacitdb.planner.syntax.SqlWrite;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** The places where a statement names a table or a view, but not one of its WITH queries. */
public final class TableNames {
  /**
   * A name in a FROM.
   *
   * @param replace puts something else in its place
   */
  record Place(SqlIdentifier name, boolean aliased, Consumer<SqlNode> replace) {}

  /** The names of the WITH queries around a node, innermost first. */
  private record Scope(String name, @Nullable Scope outer) {}

  private record Visit(SqlNode node, @Nullable Scope scope) {}

  private final List<Place> places = new ArrayList<>();
  private final List<SqlIdentifier> columns = new ArrayList<>();

  /** A chain of operators can be deeper than the stack. */
  private final Deque<Visit> waiting = new ArrayDeque<>();

  public TableNames(SqlNode tree) {
    later(tree, null);
    while (!waiting.isEmpty()) {
      Visit visit = waiting.remove();
      visit(visit.node(), visit.scope());
    }
  }

  /** Those in the schema public, each once. */
  public List<String> stored() {
    return places.stream()
        .map(Place::name)
        .filter(name -> !Names.isInformationSchema(name))
        .map(Names::table)
        .distinct()
        .toList();
  }

  List<Place> places() {
    return places;
  }

  /** The columns and stars that are written with a schema. */
  List<SqlIdentifier> qualifiedColumns() {
    return columns;
  }

  private void later(@Nullable SqlNode node, @Nullable Scope scope) {
    if (node != null && !(node instanceof SqlLiteral)) {
      waiting.add(new Visit(node, scope));
    }
  }

  private void visit(SqlNode node, @Nullable Scope scope) {
    if (node instanceof SqlIdentifier name && name.names.size() == 3) {
      columns.add(name);
    } else if (node instanceof SqlNodeList list) {
      list.forEach(item -> later(item, scope));
    } else if (node instanceof SqlWith with) {
      later(with.body, withItems(with.withList, scope));
    } else if (node instanceof SqlWrite write) {
      Scope inner = withItems(write.list(SqlWrite.WITH), scope);
      from(
          write.part(SqlWrite.FROM), false, other -> write.setOperand(SqlWrite.FROM, other), inner);
      write.getOperandList().stream().skip(SqlWrite.FROM + 1).forEach(part -> later(part, inner));
    } else if (node instanceof SqlSelect select) {
      from(select.getFrom(), false, select::setFrom, scope);
      select.getOperandList().stream()
          .filter(part -> !Objects.equals(part, select.getFrom()))
          .forEach(part -> later(part, scope));
    } else if (node instanceof SqlCall call && call.getKind() == SqlKind.EXPLICIT_TABLE) {
      from(call.operand(0), false, other -> call.setOperand(0, other), scope);
    } else if (node instanceof SqlCall call) {
      call.getOperandList().forEach(operand -> later(operand, scope));
    }
  }

  /** Gives the scope that follows them. */
  private @Nullable Scope withItems(SqlNodeList items, @Nullable Scope outer) {
    Scope all = outer;
    for (SqlNode node : items) {
      all = new Scope(((SqlWithItem) node).name.getSimple(), all);
    }
    Scope earlier = outer;
    for (SqlNode node : items) {
      var item = (SqlWithItem) node;
      later(item.query, item.recursive.booleanValue() ? all : earlier);
      earlier = new Scope(item.name.getSimple(), earlier);
    }
    return all;
  }

  private void from(
      @Nullable SqlNode from, boolean aliased, Consumer<SqlNode> replace, @Nullable Scope scope) {
    if (from instanceof SqlIdentifier name) {
      if (!name.isSimple() || !isLocal(name.getSimple(), scope)) {
        places.add(new Place(name, aliased, replace));
      }
    } else if (from instanceof SqlJoin join) {
      from(join.getLeft(), false, join::setLeft, scope);
      from(join.getRight(), false, join::setRight, scope);
      later(join.getCondition(), scope);
    } else if (from instanceof SqlCall call && call.isA(Set.of(SqlKind.AS, SqlKind.LATERAL))) {
      from(
          call.operand(0),
          aliased || call.getKind() == SqlKind.AS,
          other -> call.setOperand(0, other),
          scope);
    } else {
      later(from, scope);
    }
  }

  private static boolean isLocal(String name, @Nullable Scope innermost) {
    for (Scope scope = innermost; scope != null; scope = scope.outer()) {
      if (scope.name().equals(name)) {
        return true;
      }
    }
    return name.equals(Parser.NO_TABLE);
  }
}
