package dev.tacitdb.planner.explain;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** What the host may learn of one table's encoded columns. */
record EncodingLeakage(Catalog.Table table) {
  List<String> ofPlain(Step.TableRead read) {
    List<String> facts = new ArrayList<>();
    if (read instanceof Step.Search search) {
      facts.add(
          "which entries and which rows of %s match, before any other condition%s"
              .formatted(
                  name(search.column()),
                  search.sought() == Step.Sought.PATTERN
                      ? ", and whether the pattern starts with a wildcard"
                      : ""));
    }
    for (int column : read.columns()) {
      table.encodingAt(column).ifPresent(encoding -> facts.add(of(read, column, encoding)));
    }
    return facts;
  }

  List<String> ofWrite() {
    return table.columns().stream().anyMatch(column -> column.encoding() != null)
        ? List.of("if its commit merges the delta, each dictionary's size (DICTIONARY_ENTRIES)")
        : List.of();
  }

  private String of(Step.TableRead read, int column, Encoding encoding) {
    String subject = name(column) + " is " + encoding;
    if (read instanceof Step.Scan) {
      return subject + ", and is decoded obliviously";
    }
    boolean ofAll =
        read instanceof Step.Search search
            && search.column() == column
            && encoding.order() == Encoding.Order.UNSORTED;
    return "%s, so of %s: %s"
        .formatted(subject, ofAll ? "all rows" : "the rows that are read", encoding.shows());
  }

  private String name(int column) {
    return table.columns().get(column).name();
  }
}
