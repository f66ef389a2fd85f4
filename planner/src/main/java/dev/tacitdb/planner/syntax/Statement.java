package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.access.Privilege;
import dev.tacitdb.planner.explain.ExplainOptions;
import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.protocol.TableOptions;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A statement as it was written. */
public sealed interface Statement {
  /** A query, INSERT, UPDATE or DELETE, and the number of its question marks. */
  record Data(SqlNode tree, int argumentCount, List<Hint> hints) implements Statement {
    public Data(SqlNode tree, int argumentCount) {
      this(tree, argumentCount, List.of());
    }
  }

  record Explain(ExplainOptions options, Data data) implements Statement {}

  /** Whose value an INSERT says to pass over in an identity column. */
  enum Overriding {
    NOTHING,
    SYSTEM,
    USER
  }

  /** One that changes the schema. */
  sealed interface Definition extends Statement {}

  record CreateTable(TableDefinition table, boolean ifNotExists) implements Definition {}

  record CreateIndex(
      @Nullable String name,
      String table,
      List<String> columns,
      boolean unique,
      @Nullable String condition,
      boolean ifNotExists)
      implements Definition {}

  record CreateSequence(String name, SequenceSettings settings, boolean ifNotExists)
      implements Definition {}

  /** The things that share one set of names. */
  enum Kind {
    TABLE,
    INDEX,
    SEQUENCE,
    VIEW
  }

  record Drop(Kind kind, List<String> names, boolean ifExists, boolean cascades)
      implements Definition {}

  record Alter(Kind kind, String name, boolean ifExists, List<Alteration> alterations)
      implements Definition {}

  /** It may name fewer columns than its query gives. */
  record CreateTableAs(
      String name,
      List<String> columns,
      TableOptions options,
      Query query,
      boolean withData,
      boolean ifNotExists)
      implements Statement {}

  /** It may name fewer columns than its query gives. */
  record CreateView(String name, List<String> columns, Query query, boolean replaces)
      implements Definition {}

  /** One within another statement. */
  record Query(String text, Data data) {}

  record Truncate(List<String> tables, boolean restartsIdentity, boolean cascades)
      implements Definition {}

  /** A null text takes the comment away. */
  record Comment(Subject subject, @Nullable String text) implements Definition {}

  /** What a comment is on. */
  sealed interface Subject {}

  record TheSchema() implements Subject {}

  record Named(Kind kind, String name) implements Subject {}

  record ColumnOf(String relation, String name) implements Subject {}

  record ConstraintOf(String table, String name) implements Subject {}

  /** Of a table, or of the table that has an index. */
  record Reindex(Kind kind, String name) implements Definition {}

  /** Names no tables if it means all of them. */
  record Vacuum(List<SqlIdentifier> tables) implements Statement {}

  record Analyze(List<SqlIdentifier> tables) implements Statement {}

  /** One that needs no catalog, such as COMMIT or CREATE USER. */
  record Direct(Command command) implements Statement {}

  record Grant(boolean revokes, Set<Privilege> privileges, Tables tables, List<String> users)
      implements Statement {}

  /** What a GRANT or REVOKE is on. */
  sealed interface Tables {}

  record AllTables() implements Tables {}

  record NamedTables(List<SqlIdentifier> names) implements Tables {}

  /** It names none if it means all of them. */
  record Sequences(List<String> names) implements Tables {}

  /** Nothing but white space and comments, or a statement that asks for what is so already. */
  record Empty() implements Statement {}
}
