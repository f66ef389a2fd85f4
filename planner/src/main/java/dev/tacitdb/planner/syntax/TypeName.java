package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.SqlType.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlUserDefinedTypeNameSpec;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A type as PostgreSQL spells it. */
public final class TypeName extends SqlUserDefinedTypeNameSpec {
  /** NUMERIC with no precision. A cast to it keeps an exact number as it is. */
  public static final SqlType ANY_NUMERIC = SqlType.decimal(0, 0);

  /** What {@link #ANY_NUMERIC} means where a scale has to be chosen, as in a stored column. */
  public static final SqlType DEFAULT_NUMERIC = SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, 10);

  private static final int MAX_TEXT_LENGTH = 10 << 20;
  private static final int REAL_BITS = 24;
  private static final int DOUBLE_BITS = 53;
  private static final Set<String> UNSUPPORTED =
      Words.of(
          "serial bigserial smallserial serial2 serial4 serial8 timetz"
              + " json jsonb xml money bit varbit inet cidr macaddr oid name regclass"
              + " point tsvector");

  private final String name;
  private final List<Integer> modifiers;

  public TypeName(String name, List<Integer> modifiers) {
    super(name, SqlParserPos.ZERO);
    this.name = name.toLowerCase(Locale.ROOT);
    this.modifiers = modifiers;
  }

  public boolean isInterval() {
    return name.startsWith("interval");
  }

  /** Whether it is CHAR with no length at all. */
  public boolean isAnyChar() {
    return name.equals("bpchar") && modifiers.isEmpty();
  }

  /** Before a literal, CHAR alone does not mean CHAR(1). */
  public TypeName ofLiteral() {
    return name.matches("char(acter)?") ? new TypeName("bpchar", modifiers) : this;
  }

  public SqlType resolve() {
    return switch (name) {
      case "decimal", "numeric", "dec" -> decimal();
      case "char", "character" -> SqlType.character(modifier(1, MAX_TEXT_LENGTH));
      case "varchar", "character varying", "char varying" ->
          modifiers.isEmpty() ? SqlType.TEXT : SqlType.varchar(modifier(1, MAX_TEXT_LENGTH));
      case "float" ->
          modifier(DOUBLE_BITS, DOUBLE_BITS) <= REAL_BITS ? SqlType.REAL : SqlType.DOUBLE;
      case "bpchar" -> isAnyChar() ? SqlType.TEXT : SqlType.character(modifier(1, MAX_TEXT_LENGTH));
      case "time" -> withPlaces(Kind.TIME);
      case "timestamp" -> withPlaces(Kind.TIMESTAMP);
      case "timestamptz" -> withPlaces(Kind.TIMESTAMPTZ);
      case "interval", "interval second" -> withPlaces(Kind.INTERVAL);
      case "interval minute",
          "interval hour",
          "interval day",
          "interval month",
          "interval year" -> {
        int field = SqlType.INTERVAL_FIELDS.indexOf(name.substring("interval ".length()));
        yield new SqlType(Kind.INTERVAL, SqlType.SECOND_PLACES + field, 0);
      }
      default -> withoutModifiers();
    };
  }

  private SqlType withoutModifiers() {
    SqlType type =
        switch (name) {
          case "boolean", "bool" -> SqlType.BOOLEAN;
          case "smallint", "int2" -> SqlType.SMALLINT;
          case "integer", "int", "int4" -> SqlType.INTEGER;
          case "bigint", "int8" -> SqlType.BIGINT;
          case "real", "float4" -> SqlType.REAL;
          case "double precision", "float8" -> SqlType.DOUBLE;
          case "text" -> SqlType.TEXT;
          case "date" -> SqlType.DATE;
          case "uuid" -> SqlType.UUID;
          case "bytea" -> SqlType.BYTEA;
          default ->
              throw UNSUPPORTED.contains(name)
                  ? Refusal.unsupported("The type " + name)
                  : new Refusal(SqlState.UNDEFINED_OBJECT, "Type \"" + name + "\" does not exist");
        };
    if (!modifiers.isEmpty()) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "The type " + name + " takes no size");
    }
    return type;
  }

  private SqlType decimal() {
    if (modifiers.isEmpty()) {
      return ANY_NUMERIC;
    }
    int precision = modifier(0, Integer.MAX_VALUE);
    int scale = modifiers.size() > 1 ? modifiers.get(1) : 0;
    if (precision > SqlType.MAX_DECIMAL_DIGITS || scale > precision) {
      throw Refusal.unsupported("A DECIMAL of over 38 digits, or with a scale over its precision,");
    }
    return SqlType.decimal(precision, scale);
  }

  /** As in PostgreSQL, more places than there are mean all of them. */
  private SqlType withPlaces(Kind kind) {
    int dropped = modifiers.isEmpty() ? 0 : Math.max(0, SqlType.SECOND_PLACES - modifiers.get(0));
    return new SqlType(kind, dropped, 0);
  }

  private int modifier(int ifAbsent, int most) {
    if (modifiers.isEmpty()) {
      return ifAbsent;
    }
    int size = modifiers.get(0);
    if (size < 1 || size > most) {
      throw new Refusal(
          SqlState.INVALID_PARAMETER_VALUE, size + " is not a valid size for the type " + name);
    }
    return size;
  }
}
