package dev.tacitdb.planner.error;

import com.google.common.base.Throwables;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.message.Fault;
import java.sql.SQLException;
import java.util.Optional;

/** Why a statement cannot run. It is unchecked so that it can pass through Calcite. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final SqlState state;

  public Refusal(SqlState state, String message) {
    super(message);
    this.state = state;
  }

  /** The error that the engine would have raised. */
  public static Refusal of(ArgumentFault fault) {
    return new Refusal(fault.state(), fault.message());
  }

  /** Likewise. */
  public static Refusal of(Fault fault) {
    return new Refusal(fault.state(), fault.message());
  }

  public static Refusal of(SQLException failure) {
    return new Refusal(SqlState.of(failure.getSQLState()), String.valueOf(failure.getMessage()));
  }

  /** The one behind a failure, since Calcite wraps what is thrown through it. */
  public static Optional<Refusal> behind(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .filter(Refusal.class::isInstance)
        .map(Refusal.class::cast)
        .findFirst();
  }

  public static Refusal unsupported(String feature) {
    return new Refusal(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
  }

  public static Refusal tooComplex(String reason) {
    return new Refusal(
        SqlState.STATEMENT_TOO_COMPLEX,
        "The statement is too complex: " + reason + ". Split it into simpler ones");
  }

  public SqlState state() {
    return state;
  }

  public SQLException toSqlException() {
    return state.exception(String.valueOf(getMessage()), this);
  }
}
