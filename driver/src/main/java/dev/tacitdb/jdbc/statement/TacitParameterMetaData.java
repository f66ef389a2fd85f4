package dev.tacitdb.jdbc.statement;

import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.jdbc.value.JdbcType;
import dev.tacitdb.jdbc.value.SelfWrapper;
import dev.tacitdb.protocol.SqlType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** The types that a statement's parameters take from where they stand. */
public final class TacitParameterMetaData implements ParameterMetaData, SelfWrapper {
  private final List<SqlType> types;

  TacitParameterMetaData(List<SqlType> types) {
    this.types = types;
  }

  @Override
  public int getParameterCount() {
    return types.size();
  }

  @Override
  public int getParameterType(int position) throws SQLException {
    return type(position).code();
  }

  @Override
  public String getParameterTypeName(int position) throws SQLException {
    return type(position).name();
  }

  @Override
  public String getParameterClassName(int position) throws SQLException {
    return type(position).objectClass().getName();
  }

  @Override
  public int getPrecision(int position) throws SQLException {
    return type(position).precision();
  }

  @Override
  public int getScale(int position) throws SQLException {
    return type(position).scale();
  }

  @Override
  public boolean isSigned(int position) throws SQLException {
    return type(position).isNumber();
  }

  @Override
  public int isNullable(int position) {
    return parameterNullableUnknown;
  }

  @Override
  public int getParameterMode(int position) {
    return parameterModeIn;
  }

  private JdbcType type(int position) throws SQLException {
    return JdbcType.of(types.get(Bounds.index("parameter", position, types.size())));
  }
}
