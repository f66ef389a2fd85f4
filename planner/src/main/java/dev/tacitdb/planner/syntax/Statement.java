package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.Command;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** A statement as it was written. */
public sealed interface Statement {
  /** A query, INSERT, UPDATE or DELETE, and the number of its question marks. */
  record Data(SqlNode tree, int argumentCount) implements Statement {}

  record CreateTable(TableDefinition table, boolean ifNotExists) implements Statement {}

  record DropTables(List<SqlIdentifier> tables, boolean ifExists) implements Statement {}

  /** Names no tables if it means all of them. */
  record Vacuum(List<SqlIdentifier> tables) implements Statement {}

  record Analyze(List<SqlIdentifier> tables) implements Statement {}

  record Transaction(Command.Transaction command) implements Statement {}

  /** Nothing but white space and comments. */
  record Empty() implements Statement {}
}
