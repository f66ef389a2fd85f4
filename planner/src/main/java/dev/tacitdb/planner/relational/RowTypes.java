package dev.tacitdb.planner.relational;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.jspecify.annotations.Nullable;

/** Calcite's types, but for its rule that a row which ends in _extra has a column of every name. */
final class RowTypes extends SqlTypeFactoryImpl {
  RowTypes() {
    super(RelDataTypeSystem.DEFAULT);
  }

  @Override
  protected RelDataType canonize(
      StructKind kind, List<String> names, List<RelDataType> types, boolean nullable) {
    RelDataType row = super.canonize(kind, names, types, nullable);
    return names.contains("_extra") ? canonize(new ClosedRow(row)) : row;
  }

  private static final class ClosedRow extends RelRecordType {
    private static final long serialVersionUID = 1;

    ClosedRow(RelDataType row) {
      super(row.getStructKind(), row.getFieldList(), row.isNullable());
    }

    @Override
    public @Nullable RelDataTypeField getField(String name, boolean exact, boolean nested) {
      RelDataTypeField field = super.getField(name, exact, nested);
      return field == null || field.getIndex() < 0 ? null : field;
    }
  }
}
