package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Words;
import dev.tacitdb.protocol.SqlState;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a function that PostgreSQL has and Tacit lacks from one that is the user's mistake. */
final class MissingFunctions {
  private static final Set<String> NAMES =
      Words.of(
          "acosd acosh asind asinh atan2d atand atanh bit_count cardinality"
              + " col_description convert cosd cotd current_query current_schemas enum_first"
              + " enum_last enum_range factorial format_type generate_series generate_subscripts"
              + " get_bit get_byte getdatabaseencoding host inet_client_addr inet_client_port"
              + " inet_server_addr inet_server_port is_normalized isempty masklen min_scale mode"
              + " netmask network normalize obj_description parse_ident range_merge regexp_match"
              + " regexp_matches regexp_split_to_array regexp_split_to_table row_to_json scale"
              + " set_bit set_byte setseed setweight shobj_description sind string_to_array"
              + " string_to_table tand timeofday to_ascii to_json to_jsonb trim_array trim_scale"
              + " unistr unnest");

  private static final Pattern FAMILIES =
      Pattern.compile(
          "(array|has|json|jsonb|lo|pg|ts|txid)_\\w+|(xml|xpath|to_reg)\\w*|\\w+_to_xml\\w*"
              + "|\\w*to_ts(query|vector)|(int4|int8|num|date|ts|tstz)(multi)?range");

  private MissingFunctions() {}

  static Refusal refusal(String name, int arguments) {
    if (name.equals("[]")) {
      return Refusal.unsupported("An array");
    }
    if (NAMES.contains(name) || FAMILIES.matcher(name).matches() || !name.matches("[\\p{L}\\w]+")) {
      return Refusal.unsupported("\"" + name + "\"");
    }
    return new Refusal(
        SqlState.UNDEFINED_FUNCTION,
        "There is no function " + name + " with " + arguments + " argument(s)");
  }
}
