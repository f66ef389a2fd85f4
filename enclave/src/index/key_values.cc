#include "index/key_values.h"

#include <algorithm>
#include <utility>

#include "passes/chunks.h"

namespace tacit {
namespace {

// How a value stands to the nearest that the column can hold.
struct Fit {
  SecretBool null;
  SecretBool above;
  SecretBool below;
};

Fit FitText(const Word* value, size_t value_words, Word* into, size_t words) {
  std::copy_n(value, std::min(value_words, words), into);
  Word cut = 0;
  for (size_t i = words; i < value_words; ++i) cut |= value[i];
  return {{}, SecretBool::Nonzero(cut), {}};
}

Fit FitNumber(const Word* value, size_t value_words, Word* into, size_t words) {
  const SecretBool negative = SecretBool::Nonzero(value[0] & kTopBit);
  const Word sign = negative.word_mask();
  const size_t kept = std::min(value_words, words);
  std::fill_n(into, words, sign);
  std::copy_n(value + value_words - kept, kept, into + words - kept);
  Word lost = (into[0] ^ sign) & kTopBit;
  for (size_t i = 0; i < value_words - kept; ++i) lost |= value[i] ^ sign;
  const SecretBool overflows = SecretBool::Nonzero(lost);
  for (size_t i = 0; i < words; ++i) {
    const Word extreme = ~sign ^ (i == 0 ? kTopBit : 0);
    CopyIf(overflows, &extreme, into + i, 1);
  }
  return {{}, overflows & !negative, overflows & negative};
}

// Appends the value at `next` to the key, and moves past it.
Fit AppendValue(const Word*& next, const ColumnLayout& value, const ColumnLayout& column,
                KeyWords form, std::vector<Word>& key) {
  const SecretBool null = value.nullable ? SecretBool::Nonzero(*next++) : SecretBool();
  const size_t first = key.size();
  key.resize(first + column.planes());
  Word* words = key.data() + key.size() - column.words;
  Fit fit = (column.type.is_text() ? FitText : FitNumber)(next, value.words, words, column.words);
  if (form == KeyWords::kOfFormat) FlipSign(column, &key[first]);
  next += value.words;
  fit.null = null;
  return fit;
}

SecretBool IsExact(const Fit& fit) { return !(fit.null | fit.above | fit.below); }

Planes LiveAndColumns(const Relation& values) {
  return Joined({values.live}, FlattenColumns(values.columns));
}

}  // namespace

KeyEdge EdgeOf(KeyPrefix& prefix) {
  for (Word& word : prefix.words) word ^= kTopBit;
  return {prefix.words.data(), prefix.words.size(), prefix.after.word_mask()};
}

bool IsComparable(const Type& value, const Type& column) {
  if (column.is_text()) return value.is_text();
  return column.is_exact() ? value.is_exact() && value.scale == column.scale
                           : value.kind == column.kind;
}

KeyReader::KeyReader(const Relation& values, std::vector<ColumnLayout> columns, KeyWords form)
    : values_(LayoutOf(values)),
      columns_(std::move(columns)),
      form_(form),
      reader_(LiveAndColumns(values)) {}

SecretBool KeyReader::Next(std::vector<Word>& key) {
  const Word* next = reader_.Next();
  SecretBool possible = SecretBool::Nonzero(*next++);
  key.clear();
  for (size_t i = 0; i < columns_.size(); ++i) {
    possible = possible & IsExact(AppendValue(next, values_.columns[i], columns_[i], form_, key));
  }
  return possible;
}

KeyInterval IntervalOf(const KeyRange& range, const RowFormat& format) {
  const RangeShape& shape = range.shape;
  const Layout values = LayoutOf(range.values);
  RowReader reader(LiveAndColumns(range.values));
  const Word* next = reader.Next();
  KeyInterval interval{{}, {{}, !SecretBool()}, SecretBool::Nonzero(*next++)};
  auto value = values.columns.begin();
  const auto append = [&](size_t position, KeyPrefix& end) {
    return AppendValue(next, *value++, format.columns()[shape.key[position]], KeyWords::kOfFormat,
                       end.words);
  };
  for (size_t i = 0; i < shape.equalities; ++i) {
    interval.possible = interval.possible & IsExact(append(i, interval.lower));
  }
  interval.upper.words = interval.lower.words;

  const auto close = [&](KeyPrefix& end, bool after) {
    const Fit fit = append(shape.equalities, end);
    interval.possible = interval.possible & !fit.null;
    end.after = after ? !fit.below : fit.above;
  };
  if (shape.lower != RangeEnd::kOpen) close(interval.lower, shape.lower == RangeEnd::kExclusive);
  if (shape.upper != RangeEnd::kOpen) {
    close(interval.upper, shape.upper == RangeEnd::kInclusive);
  } else if (shape.lower != RangeEnd::kOpen &&
             format.columns()[shape.key[shape.equalities]].nullable) {
    interval.upper.words.push_back(0);  // The range ends where the NULLs begin.
  }
  return interval;
}

std::vector<ColumnLayout> LayoutsAt(const std::vector<ColumnLayout>& all,
                                    const ColumnList& columns) {
  std::vector<ColumnLayout> layouts;
  layouts.reserve(columns.size());
  for (const size_t column : columns) layouts.push_back(all[column]);
  return layouts;
}

}  // namespace tacit
