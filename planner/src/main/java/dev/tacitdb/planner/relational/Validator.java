package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.shape.Labels;
import dev.tacitdb.planner.syntax.Names;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.Resources;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlAbstractConformance;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Calcite's validator, with PostgreSQL's rules for names. */
final class Validator extends SqlValidatorImpl {
  private static final SqlValidator.Config CONFIG =
      SqlValidator.Config.DEFAULT
          .withIdentifierExpansion(true)
          .withTypeCoercionEnabled(false)
          .withDefaultNullCollation(NullCollation.HIGH)
          .withConformance(new Conformance());

  Validator(CalciteCatalogReader catalog) {
    super(SqlStdOperatorTable.instance(), catalog, catalog.getTypeFactory(), CONFIG);
  }

  /** The labels of a validated query's columns. */
  List<String> labels(SqlNode query) {
    if (query instanceof SqlSelect select) {
      return select.getSelectList().stream().map(Validator::label).toList();
    }
    return labels(query instanceof SqlWith with ? with.body : ((SqlCall) query).operand(0));
  }

  /** Calcite numbers the columns of a star that share a name, which PostgreSQL does not. */
  private static String label(SqlNode item) {
    String alias = Objects.requireNonNull(SqlValidatorUtil.alias(item));
    boolean numbered =
        item.getKind() == SqlKind.AS
            && !Labels.isLabel(((SqlCall) item).operand(1))
            && SqlUtil.stripAs(item) instanceof SqlIdentifier;
    return Labels.plain(numbered ? Names.last((SqlIdentifier) SqlUtil.stripAs(item)) : alias);
  }

  /** A name in GROUP BY is an input's column if there is one, and only otherwise a label. */
  @Override
  protected void validateGroupClause(SqlSelect select) {
    SqlNodeList keys = Objects.requireNonNullElse(select.getGroup(), SqlNodeList.EMPTY);
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i) instanceof SqlIdentifier name && name.isSimple() && !isInput(select, name)) {
        keys.set(i, labelled(select.getSelectList(), name.getSimple()).orElse(name));
      }
    }
    super.validateGroupClause(select);
  }

  private boolean isInput(SqlSelect select, SqlIdentifier name) {
    return !getWhereScope(select)
        .findQualifyingTableNames(name.getSimple(), name, getCatalogReader().nameMatcher())
        .isEmpty();
  }

  private static Optional<SqlNode> labelled(List<SqlNode> items, String label) {
    return items.stream()
        .filter(item -> label.equals(SqlValidatorUtil.alias(item)))
        .findFirst()
        .map(item -> SqlUtil.stripAs(item));
  }

  @Override
  public CalciteContextException newValidationError(
      SqlNode node, Resources.ExInst<SqlValidatorException> error) {
    throw ValidationErrors.refusal(error);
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
