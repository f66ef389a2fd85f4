package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** The body of a CREATE TABLE, which the grammar fills in. */
public final class TableDefinition {
  private final String name;
  private final Map<String, SqlType> types = new LinkedHashMap<>();
  private final Set<String> notNull = new HashSet<>();
  private final List<String> key = new ArrayList<>();

  public TableDefinition(SqlIdentifier name) {
    this.name = Names.storable(Names.table(name));
  }

  public void addColumn(SqlIdentifier column, TypeName typeName) {
    SqlType type = typeName.resolve();
    SqlType stored = type.equals(TypeName.ANY_NUMERIC) ? TypeName.DEFAULT_NUMERIC : type;
    if (types.put(Names.storable(column.getSimple()), stored) != null) {
      throw repeated(column.getSimple());
    }
    if (types.size() > Limits.COLUMNS) {
      throw new Refusal(
          SqlState.TOO_MANY_COLUMNS, "A table can have at most " + Limits.COLUMNS + " columns");
    }
  }

  public void forbidNull(SqlIdentifier column) {
    notNull.add(column.getSimple());
  }

  public void setPrimaryKey(SqlNodeList columns) {
    if (!key.isEmpty()) {
      throw new Refusal(
          SqlState.INVALID_TABLE_DEFINITION,
          "Table \"" + name + "\" can have one primary key only");
    }
    for (SqlNode node : columns) {
      String column = ((SqlIdentifier) node).getSimple();
      if (key.contains(column)) {
        throw repeated(column);
      }
      key.add(column);
      notNull.add(column);
    }
  }

  public String name() {
    return name;
  }

  public List<Catalog.Column> columns() {
    List<Catalog.Column> columns = new ArrayList<>();
    types.forEach(
        (column, type) ->
            columns.add(new Catalog.Column(column, type, !notNull.contains(column), type.words())));
    return columns;
  }

  public List<Integer> primaryKey() {
    for (String column : key) {
      if (!types.containsKey(column)) {
        throw new Refusal(
            SqlState.UNDEFINED_COLUMN, "Column \"" + column + "\" of the key does not exist");
      }
    }
    return key.stream().map(List.copyOf(types.keySet())::indexOf).toList();
  }

  private static Refusal repeated(String column) {
    return new Refusal(SqlState.DUPLICATE_COLUMN, "Column \"" + column + "\" is named twice");
  }
}
