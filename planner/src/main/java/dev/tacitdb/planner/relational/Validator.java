package dev.tacitdb.planner.relational;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.shape.Labels;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.Resources;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlAbstractConformance;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Static;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with PostgreSQL's rules for names. */
final class Validator extends SqlValidatorImpl {
  private static final SqlValidator.Config CONFIG =
      SqlValidator.Config.DEFAULT
          .withIdentifierExpansion(true)
          .withTypeCoercionEnabled(false)
          .withDefaultNullCollation(NullCollation.HIGH)
          .withConformance(new Conformance());

  private final Set<String> tables = new HashSet<>();

  Validator(CalciteCatalogReader catalog) {
    super(SqlStdOperatorTable.instance(), catalog, catalog.getTypeFactory(), CONFIG);
  }

  @Override
  protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
    FromClause from = FromClause.read(select.getFrom(), this);
    from.tables().forEach(table -> tables.add(table.alias()));
    select.setSelectList(items(select.getSelectList(), from));
    if (select.getWhere() != null) {
      select.setWhere(from.resolve(select.getWhere()));
    }
    if (select.getHaving() != null) {
      select.setHaving(from.resolve(select.getHaving()));
    }
    if (select.getOrderList() != null) {
      select.setOrderBy((SqlNodeList) from.resolve(select.getOrderList()));
    }
    if (select.getGroup() != null) {
      GroupKeys.complete(select.getGroup(), select, from);
    }
    super.validateSelect(select, targetRowType);
  }

  @Override
  public void validateWithItem(SqlWithItem item) {
    if (item.columnList != null) {
      FromClause.complete(item.columnList, getValidatedNodeType(item.query));
    }
    super.validateWithItem(item);
  }

  /** Calcite would take a column named pi or system_user for one of its own functions. */
  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier name) {
    return null;
  }

  @Override
  public CalciteContextException newValidationError(
      SqlNode node, Resources.ExInst<SqlValidatorException> error) {
    throw ValidationErrors.refusal(error, node, tables);
  }

  /** Expands the stars, and gives every item a name of its own. */
  private static SqlNodeList items(List<SqlNode> written, FromClause from) {
    var items = new SqlNodeList(ZERO);
    Set<String> names = new HashSet<>();
    for (SqlNode item : written) {
      for (FromClause.Column column : columns(item, from)) {
        String label = Labels.plain(column.name());
        String name = names.add(label) ? label : Labels.distinguished(label, items.size());
        items.add(Labels.as(column.value(), name));
      }
      // Calcite's time is quadratic in the items, and each star can give many.
      Limits.checkColumns(items.size());
    }
    return items;
  }

  private static List<FromClause.Column> columns(SqlNode item, FromClause from) {
    if (!(item instanceof SqlIdentifier star && star.isStar())) {
      String label = Objects.requireNonNull(SqlValidatorUtil.alias(item));
      return List.of(
          new FromClause.Column(label, from.resolve(SqlUtil.stripAs(item)), false, null));
    }
    if (star.names.size() == 1) {
      if (from.tables().isEmpty()) {
        throw ValidationErrors.refusal(Static.RESOURCE.selectStarRequiresFrom());
      }
      return from.columns();
    }
    return from.table(star)
        .orElseThrow(
            () -> ValidationErrors.refusal(Static.RESOURCE.unknownIdentifier(star.toString())))
        .columns();
  }

  /** Labels in ORDER BY are already positions or expressions. */
  private static final class Conformance extends SqlAbstractConformance {
    @Override
    public boolean isSortByAlias() {
      return false;
    }

    @Override
    public boolean isGroupByOrdinal() {
      return true;
    }
  }
}
