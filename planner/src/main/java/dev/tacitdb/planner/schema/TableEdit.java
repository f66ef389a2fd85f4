package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.binding.Formulas;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.TableOptions;
import dev.tacitdb.protocol.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a statement has done to one table so far. It drops columns before it adds any rule. */
final class TableEdit {
  private final Catalog.Table original;
  private String name;
  private TableOptions options;
  private String keyName;
  private List<Integer> primaryKey;
  private final List<Catalog.Column> columns;
  private final List<SchemaChanges.Filling> fillings = new ArrayList<>();
  private final RuleList<Catalog.Index> indexes;
  private final RuleList<Rules.Check> checks;
  private final RuleList<Rules.ForeignKey> foreignKeys;
  private final RuleList<Rules.Default> defaults;

  TableEdit(Catalog.Table table) {
    original = table;
    name = table.name();
    options = table.options();
    keyName = table.rules().keyName();
    primaryKey = table.primaryKey();
    columns = new ArrayList<>(table.columns());
    columns.forEach(column -> fillings.add(new SchemaChanges.Kept(fillings.size())));
    indexes = new RuleList<>(table.indexes());
    checks = new RuleList<>(table.rules().checks());
    foreignKeys = new RuleList<>(table.rules().foreignKeys());
    defaults = new RuleList<>(table.rules().defaults());
  }

  Catalog.Table table() {
    return new Catalog.Table(
        original.id(),
        name,
        List.copyOf(columns),
        primaryKey,
        original.slots(),
        options,
        indexes.current(),
        new Rules(keyName, checks.current(), foreignKeys.current(), defaults.current()));
  }

  SchemaChanges.Alteration alteration() {
    SchemaChanges.Rewrite rewrite = rewrite();
    boolean rewrites = !rewrite.equals(new TableEdit(original).rewrite());
    return new SchemaChanges.Alteration(
        original.id(),
        options.equals(original.options()) ? null : options,
        names(),
        new SchemaChanges.Dropped(
            indexes.dropped(), checks.dropped(), foreignKeys.dropped(), defaults.dropped()),
        rewrites ? rewrite : null,
        indexes.added(),
        checks.added((check, formula) -> formula),
        foreignKeys.added(),
        defaults.added(
            (rule, value) -> new SchemaChanges.NewDefault(rule.column(), rule.identity(), value)));
  }

  RuleList<Catalog.Index> indexes() {
    return indexes;
  }

  RuleList<Rules.Check> checks() {
    return checks;
  }

  RuleList<Rules.ForeignKey> foreignKeys() {
    return foreignKeys;
  }

  RuleList<Rules.Default> defaults() {
    return defaults;
  }

  void rename(String newName) {
    name = newName;
  }

  void setOptions(TableOptions chosen) {
    options = chosen;
  }

  void setPrimaryKey(String newName, List<Integer> key) {
    keyName = newName;
    primaryKey = key;
    key.forEach(column -> setNullable(column, false));
  }

  void dropPrimaryKey() {
    setPrimaryKey("", List.of());
  }

  void addCheck(String checkName, SchemaChanges.Formula check) {
    checks.add(
        new Rules.Check(checkName, check.timed(), Formulas.columnsOf(check)),
        new SchemaChanges.Formula(check.expr(), check.constants(), check.timed(), checkName));
  }

  /** In place of any that the column has. */
  void setDefault(int column, Rules.Identity identity, SchemaChanges.Formula value) {
    dropDefault(column);
    List<Integer> sequences = Expr.sequences(value.expr()).toList();
    defaults.add(
        new Rules.Default(
            column, identity, value.label(), value.timed(), sequences, Formulas.columnsOf(value)),
        value);
  }

  void dropDefault(int column) {
    defaults.drop(rule -> rule.column() == column);
  }

  /** It is NULL in every row, until it is filled. */
  int addColumn(Catalog.Column column) {
    columns.add(column);
    fillings.add(Formulas.nullOf(column.type()));
    return columns.size() - 1;
  }

  void fill(int column, SchemaChanges.Formula value) {
    fillings.set(column, value);
  }

  /** Whether the column has the values that it had before the statement. */
  boolean isKept(int column) {
    return fillings.get(column) instanceof SchemaChanges.Kept;
  }

  void setColumn(int ordinal, Catalog.Column column) {
    columns.set(ordinal, column);
  }

  void setNullable(int ordinal, boolean nullable) {
    Catalog.Column old = columns.get(ordinal);
    setColumn(
        ordinal, new Catalog.Column(old.name(), old.type(), nullable, old.words(), old.encoding()));
  }

  /** With the keys, indexes and rules of its own that use the column. */
  void dropColumn(int column) {
    if (primaryKey.contains(column)) {
      dropPrimaryKey();
    }
    indexes.drop(index -> index.columns().contains(column));
    checks.drop(check -> check.columns().contains(column));
    foreignKeys.drop(key -> key.reference().columns().contains(column));
    dropDefault(column);

    columns.remove(column);
    fillings.remove(column);
    primaryKey = closedUp(primaryKey, column);
    indexes.restate(
        i ->
            new Catalog.Index(i.name(), closedUp(i.columns(), column), i.unique(), i.constraint()));
    checks.restate(c -> new Rules.Check(c.name(), c.timed(), closedUp(c.columns(), column)));
    foreignKeys.restate(
        key ->
            key.withColumns(
                closedUp(key.reference().columns(), column), key.reference().parentColumns()));
    defaults.restate(
        d ->
            new Rules.Default(
                closedUp(d.column(), column),
                d.identity(),
                d.text(),
                d.timed(),
                d.sequences(),
                closedUp(d.inputs(), column)));
  }

  /** The ordinals once another column has gone. */
  static List<Integer> closedUp(List<Integer> ordinals, int gone) {
    return ordinals.stream().map(ordinal -> closedUp(ordinal, gone)).toList();
  }

  private static int closedUp(int ordinal, int gone) {
    return ordinal > gone ? ordinal - 1 : ordinal;
  }

  private SchemaChanges.Rewrite rewrite() {
    List<SchemaChanges.NewColumn> stored = new ArrayList<>();
    for (Catalog.Column column : columns) {
      stored.add(
          new SchemaChanges.NewColumn(
              column.type(), column.nullable(), column.encoding(), fillings.get(stored.size())));
    }
    return new SchemaChanges.Rewrite(stored, primaryKey);
  }

  /** All go every time, so that the host does not learn which is new. */
  private List<String> names() {
    return Stream.of(
            Stream.of(name),
            columns.stream().map(Catalog.Column::name),
            Stream.of(keyName),
            indexes.current().stream().map(Catalog.Index::name),
            checks.current().stream().map(Rules.Check::name),
            foreignKeys.current().stream().map(Rules.ForeignKey::name))
        .flatMap(names -> names)
        .toList();
  }
}
