package dev.tacitdb.jdbc.value;

import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps no other. */
public interface SelfWrapper extends Wrapper {
  @Override
  default boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }

  @Override
  default <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlState.INVALID_PARAMETER_VALUE.exception("This object is no " + type.getName());
    }
    return type.cast(this);
  }
}
