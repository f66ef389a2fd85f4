package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.value.TypeNames;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The labels that PostgreSQL gives to the items of a SELECT. */
public final class Labels {
  private static final char SUFFIX_MARK = '\0';

  private Labels() {}

  public static SqlNode as(SqlNode node, String label) {
    return SqlStdOperatorTable.AS.createCall(
        SqlParserPos.ZERO, node, new SqlIdentifier(label, SqlParserPos.ZERO));
  }

  /** The label behind a name that {@link #distinguished} may have made. */
  public static String plain(String name) {
    int mark = name.indexOf(SUFFIX_MARK);
    return mark < 0 ? name : name.substring(0, mark);
  }

  /** Labels may repeat, but the names of Calcite's columns may not. */
  public static String distinguished(String label, int position) {
    return label + SUFFIX_MARK + position;
  }

  static String of(SqlNode item) {
    return name(item).orElseGet(() -> fallback(item));
  }

  private static Optional<String> name(SqlNode item) {
    if (item instanceof SqlIdentifier identifier) {
      return Optional.of(Names.last(identifier));
    }
    if (item instanceof SqlSelect select) {
      return Optional.of(of(OrderLifter.items(select).get(0))).filter(label -> !label.isEmpty());
    }
    if (item instanceof SqlWith with) {
      return name(with.body);
    }
    if (item instanceof SqlCase choice) {
      return Optional.ofNullable(choice.getElseOperand()).flatMap(Labels::name);
    }
    if (!(item instanceof SqlCall call)) {
      return Optional.empty();
    }
    if (call.getKind() == SqlKind.AS) {
      return name(call.operand(1));
    }
    if (call.getKind() == SqlKind.CAST
        || call.getKind() == SqlKind.FILTER
        || call.getKind() == SqlKind.OVER
        || call.getKind() == SqlKind.WITHIN_GROUP
        || call.isA(SqlKind.SET_QUERY)
        || call instanceof SqlOrderBy) {
      return name(call.operand(0));
    }
    boolean named =
        call.getOperator() instanceof SqlFunction
            || call.isA(Set.of(SqlKind.EXISTS, SqlKind.OVERLAPS));
    return named
        ? Optional.of(call.getOperator().getName().toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  private static String fallback(SqlNode item) {
    if (item.getKind() == SqlKind.CAST) {
      return TypeNames.internal(Literals.castType((SqlCall) item).resolve());
    }
    return item instanceof SqlCase ? "case" : "?column?";
  }
}
