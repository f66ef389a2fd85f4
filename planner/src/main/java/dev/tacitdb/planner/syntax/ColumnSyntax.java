package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses one column's definition. */
final class ColumnSyntax {
  private static final Map<String, SqlType> SERIALS =
      Map.of(
          "smallserial", SqlType.SMALLINT,
          "serial2", SqlType.SMALLINT,
          "serial", SqlType.INTEGER,
          "serial4", SqlType.INTEGER,
          "bigserial", SqlType.BIGINT,
          "serial8", SqlType.BIGINT);
  private static final Set<String> AFTER_DEFAULT =
      Words.of(
          "not null constraint primary unique check references default generated collate encoding");

  private static final Set<String> COLLATIONS = Words.of("C POSIX default ucs_basic");

  private final TokenReader reader;
  private final String name;
  private @Nullable Boolean notNull;
  private TableDefinition.@Nullable Filling filling;
  private @Nullable Encoding encoding;

  ColumnSyntax(TokenReader reader) {
    this.reader = reader;
    this.name = reader.name();
  }

  /** Adds the column's constraints to the table's. */
  TableDefinition.Column parse(List<Constraint> constraints) {
    SqlType type = type();
    while (!reader.at(",") && !reader.at(")") && !reader.atEnd()) {
      String label = ConstraintSyntax.label(reader);
      if (!acceptProperty()) {
        constraints.add(new ConstraintSyntax(reader, label).ofColumn(name));
      }
    }
    return new TableDefinition.Column(name, type, Boolean.TRUE.equals(notNull), filling, encoding);
  }

  static SqlType storedType(TokenReader reader) {
    SqlType type = TypeSyntax.read(reader).resolve();
    return type.equals(TypeName.ANY_NUMERIC) ? TypeName.DEFAULT_NUMERIC : type;
  }

  /** Only the one that all text has. */
  static boolean acceptCollation(TokenReader reader) {
    if (!reader.accept("collate")) {
      return false;
    }
    reader.accept("pg_catalog .");
    if (!COLLATIONS.contains(reader.name())) {
      throw Refusal.unsupported("A COLLATE other than \"C\"");
    }
    return true;
  }

  /** After ENCODING. Null stands for NONE. */
  static @Nullable Encoding encoding(TokenReader reader) {
    if (reader.accept("none")) {
      return null;
    }
    String name = reader.name();
    Encoding encoding =
        Encoding.named(name)
            .orElseThrow(
                () ->
                    new Refusal(
                        SqlState.UNDEFINED_OBJECT,
                        "There is no encoding \"" + name + "\". They are ED1 to ED9, and NONE"));
    if (!reader.accept("(")) {
      return encoding;
    }
    long bucket = reader.integer();
    reader.expect(")");
    if (encoding.largestBucket() == 0 || bucket < 1 || bucket > Encoding.MAX_BUCKET) {
      throw new Refusal(
          SqlState.INVALID_PARAMETER_VALUE,
          "Only ED4, ED5 and ED6 have a largest bucket, of 1 to " + Encoding.MAX_BUCKET + " rows");
    }
    return new Encoding(encoding.kind(), (int) bucket);
  }

  /** After GENERATED. */
  static TableDefinition.Counter identity(TokenReader reader) {
    Rules.Identity identity = identityKind(reader);
    reader.expect("as identity");
    SequenceSettings settings = SequenceSettings.NONE;
    if (reader.accept("(")) {
      settings = SequenceSettings.parse(reader);
      reader.expect(")");
    }
    if (settings.type() != null) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "An identity column's sequence has the column's type");
    }
    return new TableDefinition.Counter(identity, settings);
  }

  static Rules.Identity identityKind(TokenReader reader) {
    if (reader.accept("always")) {
      return Rules.Identity.ALWAYS;
    }
    reader.expect("by default");
    return Rules.Identity.BY_DEFAULT;
  }

  private SqlType type() {
    SqlType serial = SERIALS.get(reader.peek());
    if (serial != null) {
      reader.next();
      count(new TableDefinition.Counter(Rules.Identity.NONE, SequenceSettings.NONE));
      return serial;
    }
    return storedType(reader);
  }

  private boolean acceptProperty() {
    reader.refuse(List.of("compression"));
    if (reader.accept("not null")) {
      setNotNull(true);
    } else if (reader.accept("null")) {
      setNotNull(false);
    } else if (reader.accept("default")) {
      fill(new TableDefinition.Default(reader.expression(AFTER_DEFAULT)));
    } else if (reader.accept("generated always as (")) {
      fill(new TableDefinition.Computed(reader.expression(Set.of())));
      reader.expect(")");
      reader.refuse(List.of("virtual"));
      reader.expect("stored");
    } else if (reader.accept("generated")) {
      count(identity(reader));
    } else if (reader.accept("encoding")) {
      if (encoding != null) {
        throw conflict("more than one encoding");
      }
      encoding = encoding(reader);
    } else {
      return acceptCollation(reader);
    }
    return true;
  }

  private void count(TableDefinition.Counter counter) {
    fill(counter);
    setNotNull(true);
  }

  private void fill(TableDefinition.Filling source) {
    if (filling != null) {
      throw conflict("more than one default, identity or expression");
    }
    filling = source;
  }

  private void setNotNull(boolean declared) {
    if (notNull != null && notNull != declared) {
      throw conflict("both NULL and NOT NULL");
    }
    notNull = declared;
  }

  private Refusal conflict(String what) {
    return new Refusal(SqlState.SYNTAX_ERROR, "Column \"" + name + "\" has " + what);
  }
}
