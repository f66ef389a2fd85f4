package dev.tacitdb.planner.shape;

import static dev.tacitdb.planner.shape.ExpressionLifter.call;
import static dev.tacitdb.planner.shape.ExpressionLifter.name;
import static dev.tacitdb.planner.shape.ExpressionLifter.slot;
import static dev.tacitdb.planner.shape.ExpressionLifter.text;
import static dev.tacitdb.planner.shape.Literals.withoutCast;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.TypeName;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Lifts casts, what the session knows, and the date functions that have a syntax of their own. */
final class TypeLifter {
  private static final Map<String, String> CLOCK_TYPES =
      Map.of(
          "current_date", "date",
          "current_time", "time",
          "localtime", "time",
          "localtimestamp", "timestamp",
          "current_timestamp", "timestamptz");
  private static final List<String> INTERVAL_ARGUMENTS =
      List.of("years", "months", "weeks", "days", "hours", "mins", "secs");

  private final Slots slots;
  private final UnaryOperator<SqlNode> expressions;

  TypeLifter(Slots slots, UnaryOperator<SqlNode> expressions) {
    this.slots = slots;
    this.expressions = expressions;
  }

  /** Null for any other node. */
  @Nullable SqlNode lift(SqlNode node) {
    if (node instanceof SqlIdentifier word && word.isSimple() && !word.isComponentQuoted(0)) {
      return clock(word.getSimple(), List.of());
    }
    if (!(node instanceof SqlCall call)) {
      return null;
    }
    return switch (call.getKind()) {
      case CAST -> cast(call.operand(0), Literals.castType(call));
      case EXTRACT -> ofField("extract", field(call.operand(0)), call.getOperandList());
      case OVERLAPS -> overlaps(call.getOperandList());
      default -> function(call, name(call), call.getOperandList());
    };
  }

  private @Nullable SqlNode function(SqlCall call, String name, List<SqlNode> operands) {
    Environment environment = slots.environment();
    return switch (name + "/" + operands.size()) {
      case "now/0", "transaction_timestamp/0" -> clock("current_timestamp", List.of());
      case "statement_timestamp/0" ->
          read(
              call,
              new Secret.Setting(unused -> environment.statementStart(), false),
              SqlType.TIMESTAMPTZ);
      case "clock_timestamp/0" ->
          read(call, new Secret.Setting(unused -> Instant.now(), false), SqlType.TIMESTAMPTZ);
      case "current_time/1", "localtime/1", "localtimestamp/1", "current_timestamp/1" ->
          clock(name, List.of(places(operands.get(0))));
      case "current_setting/1", "current_setting/2" -> read(call, setting(operands), SqlType.TEXT);
      case "set_config/3" ->
          throw Refusal.unsupported("set_config, other than of literals in a SELECT of its own,");
      case "gen_random_uuid/0" ->
          new Opaque(new RandomUuid(slots.slot(call, new Secret.Literal(null)))).call();
      case "date/1" -> cast(SqlType.DATE, expressions.apply(operands.get(0)));
      case "extract/2", "date_part/2", "date_trunc/2", "date_trunc/3" ->
          ofField(name, text(withoutCast(operands.get(0)), "A field"), operands);
      case "encode/2" ->
          isWord(operands.get(1), "hex")
              ? call("encode hex", expressions.apply(operands.get(0)))
              : null;
      case "convert_from/2", "convert_to/2" -> {
        if (!isWord(operands.get(1), "utf-?8")) {
          throw Refusal.unsupported(name + " with any encoding but the literal 'UTF8'");
        }
        yield call(name, expressions.apply(operands.get(0)));
      }
      default -> name.equals("make_interval") ? makeInterval(operands) : null;
    };
  }

  private @Nullable SqlNode clock(String word, List<Integer> places) {
    String type = CLOCK_TYPES.get(word);
    return type == null
        ? null
        : cast(new TypeName(type, places).resolve(), slot(slots.clockSlot(), false));
  }

  private SqlNode read(SqlNode node, Secret secret, SqlType type) {
    return cast(type, slot(slots.slot(node, secret), type.kind().isText()));
  }

  private Secret setting(List<SqlNode> operands) {
    List<Secret> sources = new ArrayList<>();
    for (SqlNode operand : operands) {
      Secret source = Literals.secret(withoutCast(operand));
      if (source == null) {
        throw Refusal.unsupported("current_setting of a computed name");
      }
      sources.add(source);
    }
    var settings = slots.environment().settings();
    Secret value =
        new Secret.Derived(
            sources,
            given ->
                given.size() > 1 && given.get(1).equals(true)
                    ? settings.find(given.get(0).toString()).orElse(null)
                    : settings.get(given.get(0).toString()));
    return new Secret.Setting(value::value, value.readsArguments());
  }

  /** An interval's units stay secret, as the driver applies them. */
  private SqlNode cast(SqlNode operand, TypeName name) {
    SqlType type = name.resolve();
    if (isNowAsText(operand) && (Types.isDatetime(type) || type.kind() == SqlType.Kind.TIME)) {
      return cast(type, slot(slots.clockSlot(), false));
    }
    Secret secret = Literals.secret(operand);
    boolean nullable = !(secret instanceof Secret.Literal literal && literal.value() != null);
    if (secret != null && name.isAnyChar()) {
      Secret unpadded =
          new Secret.Derived(
              List.of(new Secret.Converted(secret, SqlType.TEXT, slots.environment())),
              text -> Conversion.withoutPadding(text.get(0).toString()));
      return slot(slots.slot(operand, unpadded), nullable);
    }
    if (name.isAnyChar()) {
      return Opaque.function("rtrim").call(cast(type, expressions.apply(operand)));
    }
    if (secret == null || type.kind() != SqlType.Kind.INTERVAL) {
      return cast(type, expressions.apply(operand));
    }
    int slot = slots.slot(operand, new Secret.Converted(secret, type, slots.environment()));
    return cast(SqlType.INTERVAL, slot(slot, nullable));
  }

  private static SqlNode cast(SqlType type, SqlNode lifted) {
    return new Opaque(new Meaning.Cast(type)).call(lifted);
  }

  /** The first of the operands is the field. */
  private SqlNode ofField(String function, String field, List<SqlNode> operands) {
    return new Opaque(new FieldFunction(function, field.toLowerCase(Locale.ROOT)))
        .call(operands.stream().skip(1).map(expressions).toList());
  }

  private SqlNode overlaps(List<SqlNode> periods) {
    List<SqlNode> ends = new ArrayList<>();
    for (SqlNode period : periods) {
      if (period.getKind() != SqlKind.ROW || ((SqlCall) period).operandCount() != 2) {
        throw new Refusal(SqlState.SYNTAX_ERROR, "OVERLAPS takes two values on each side");
      }
      ((SqlCall) period).getOperandList().forEach(end -> ends.add(expressions.apply(end)));
    }
    return Opaque.function("overlaps").call(ends);
  }

  private SqlNode makeInterval(List<SqlNode> operands) {
    @Nullable SqlNode[] given = new SqlNode[INTERVAL_ARGUMENTS.size()];
    for (int i = 0; i < operands.size(); i++) {
      SqlNode value = operands.get(i);
      int place = i;
      if (value.getKind() == SqlKind.ARGUMENT_ASSIGNMENT) {
        place = INTERVAL_ARGUMENTS.indexOf(((SqlCall) value).operand(1).toString());
        value = ((SqlCall) value).operand(0);
      }
      if (place < 0 || place >= given.length || given[place] != null) {
        throw new Refusal(
            SqlState.UNDEFINED_FUNCTION, "make_interval takes each of " + INTERVAL_ARGUMENTS);
      }
      given[place] = expressions.apply(value);
    }
    List<SqlNode> all = new ArrayList<>();
    for (SqlNode value : given) {
      all.add(value == null ? call("omitted") : value);
    }
    return Opaque.function("make_interval").call(all);
  }

  private static int places(SqlNode node) {
    Integer places = Literals.integer(node);
    if (places == null || places < 0) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "The places of a time must be a whole literal");
    }
    return places;
  }

  /** Older dumps write CURRENT_DATE as {@code ('now'::text)::date}, and its kin likewise. */
  private static boolean isNowAsText(SqlNode node) {
    return node.getKind() == SqlKind.CAST
        && isWord(node, "now")
        && Literals.castType((SqlCall) node).resolve().equals(SqlType.TEXT);
  }

  private static boolean isWord(SqlNode node, String pattern) {
    return Literals.secret(withoutCast(node)) instanceof Secret.Literal literal
        && literal.value() instanceof String text
        && text.toLowerCase(Locale.ROOT).matches(pattern);
  }

  private static String field(SqlIntervalQualifier unit) {
    return Objects.requireNonNullElseGet(unit.timeFrameName, () -> unit.getStartUnit().name());
  }
}
