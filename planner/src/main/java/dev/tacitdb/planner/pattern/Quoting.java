package dev.tacitdb.planner.pattern;

import dev.tacitdb.planner.syntax.Words;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes text as SQL that means that text. */
public final class Quoting {
  /** Those that PostgreSQL keeps from being a name in some place. */
  private static final Set<String> KEYWORDS =
      Words.of(
          "all analyse analyze and any array as asc asymmetric authorization between"
              + " bigint binary bit boolean both case cast char character check coalesce collate"
              + " collation column concurrently constraint create cross current_catalog"
              + " current_date current_role current_schema current_time current_timestamp"
              + " current_user dec decimal default deferrable desc distinct do else end except"
              + " exists extract false fetch float for foreign freeze from full grant greatest"
              + " group grouping having ilike in initially inner inout int integer intersect"
              + " interval into is isnull join lateral leading least left like limit localtime"
              + " localtimestamp national natural nchar none normalize not notnull null nullif"
              + " numeric offset on only or order out outer overlaps overlay placing position"
              + " precision primary real references returning right row select session_user setof"
              + " similar smallint some substring symmetric table tablesample then time timestamp"
              + " to trailing treat trim true union unique user using values varchar variadic"
              + " verbose when where window with xmlattributes xmlconcat xmlelement xmlexists"
              + " xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable");

  private Quoting() {}

  public static String name(String name) {
    return name.matches("[a-z_][a-z0-9_]*") && !KEYWORDS.contains(name)
        ? name
        : '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String literal(@Nullable String text) {
    if (text == null) {
      return "NULL";
    }
    String quoted = "'" + text.replace("'", "''") + "'";
    return text.contains("\\") ? "E" + quoted.replace("\\", "\\\\") : quoted;
  }
}
