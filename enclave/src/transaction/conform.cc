#include "transaction/conform.h"

#include <algorithm>
#include <utility>

#include "expressions/evaluate.h"
#include "operators/union.h"
#include "passes/masks.h"
#include "platform/error.h"
#include "platform/sizes.h"

namespace tacit {
namespace {

// Whether a live value has anything in its words from `first` up to `end`.
SecretBool AnyReaches(Context& context, const Column& text, const Plane& live, size_t first,
                      size_t end) {
  Plane bits = text.words[first];
  for (size_t word = first + 1; word < std::min(end, text.words.size()); ++word) {
    bits = Or(context, bits, text.words[word]);
  }
  if (text.nullable()) bits = AndNot(context, bits, text.nulls);
  return AnyNonzero(context, And(context, bits, live));
}

Column Assign(Context& context, Column text, const Relation& rows, const Type& type) {
  Expr assign{Expr::Kind::kCall, type, 0, 0, Operator::kAssign, {}};
  text.type = Type{TypeKind::kText};
  assign.arguments.push_back({Expr::Kind::kColumn, text.type, 0, 0, {}, {}});
  const Relation input{{std::move(text)}, rows.live, rows.dense, {}};
  return Evaluate(context, input, DenseRelation(context.pool(), 1, {}), {assign}).front();
}

Column ConformText(Context& context, Column text, const Relation& rows, const Type& type) {
  if (type.kind != TypeKind::kText && text.words.size() * sizeof(Word) > type.precision) {
    text = Assign(context, std::move(text), rows, type);
  }
  return NarrowText(context, text, rows.live, MaxTextWords(type), Fault::kTextTooLong, 0);
}

size_t GrownWidth(Context& context, const Column& text, const Plane& live, size_t stored_words) {
  if (context.padding()) return StoredWidth(text.type, text.words.size());
  SecretCount bytes(stored_words * sizeof(Word));
  for (size_t words = stored_words; words < text.words.size(); words *= 2) {
    const SecretCount next(std::min(2 * words, MaxTextWords(text.type)) * sizeof(Word));
    bytes = SecretCount::Select(AnyReaches(context, text, live, words, 2 * words), next, bytes);
  }
  return context.Reveal(bytes, Reason::kTextWidth) / sizeof(Word);
}

}  // namespace

size_t StoredWidth(const Type& type, size_t words) {
  return std::min(PowerOfTwoUp(words), MaxTextWords(type));
}

Column NarrowText(Context& context, const Column& text, const Plane& live, size_t words,
                  Fault fault, Word detail) {
  if (text.words.size() <= words) return text;
  context.faults().Raise(AnyReaches(context, text, live, words, text.words.size()), fault, detail);
  return WithTextWidth(context, text, words);
}

Relation ConformToTable(Context& context, const Table& table, const Relation& rows,
                        const std::vector<size_t>& ordinals) {
  RequireWellFormed(rows.columns.size() == ordinals.size(), "a write has the wrong columns");
  Relation conformed = rows;
  conformed.order.clear();
  for (size_t i = 0; i < ordinals.size(); ++i) {
    const ColumnLayout& stored = table.columns[ordinals[i]];
    Column& column = conformed.columns[i];
    RequireWellFormed(column.type == stored.type, "a write has a column of the wrong type");
    if (stored.type.is_text()) column = ConformText(context, column, rows, stored.type);
    if (column.nullable() && !stored.nullable) {
      context.faults().Raise(AnyNonzero(context, And(context, column.nulls, rows.live)),
                             Fault::kNullValue, FaultDetail(table.id, ordinals[i]));
      column.nulls = {};
    } else if (!column.nullable() && stored.nullable) {
      column.nulls = Plane::Filled(context.pool(), rows.slots(), 0);
    }
  }
  return conformed;
}

Relation FitText(Context& context, std::vector<ColumnLayout>& stored, Relation rows) {
  size_t row_words = 0;
  for (size_t i = 0; i < rows.columns.size(); ++i) {
    Column& column = rows.columns[i];
    size_t& words = stored[i].words;
    if (column.words.size() > words) words = GrownWidth(context, column, rows.live, words);
    RequireRowFits(row_words += words, kMaxStoredRowWords);
    if (column.words.size() != words) column = WithTextWidth(context, column, words);
  }
  return rows;
}

}  // namespace tacit
