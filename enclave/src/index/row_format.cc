#include "index/row_format.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "operators/keys.h"
#include "operators/union.h"
#include "storage/fold.h"
#include "storage/part.h"

namespace tacit {
namespace {

Layout Selected(const RowFormat& format, const ColumnList& columns, size_t slots, bool marks) {
  Layout layout{slots, {}};
  layout.columns.reserve(columns.size() + 1);
  for (const size_t column : columns) layout.columns.push_back(format.columns()[column]);
  if (marks) layout.columns.push_back({{TypeKind::kInteger}, false, 1});
  return layout;
}

}  // namespace

RowFormat::RowFormat(std::vector<ColumnLayout> columns, ColumnList key)
    : columns_(std::move(columns)), key_(std::move(key)), order_(key_), fields_(columns_.size()) {
  Carry(ColumnRange(0, columns_.size()), order_);
  for (size_t i = 0; i < order_.size(); ++i) {
    const ColumnLayout& column = columns_[order_[i]];
    fields_[order_[i]] = {words_, column.planes()};
    words_ += fields_[order_[i]].words;
    if (i < key_.size()) key_words_ = words_;
  }
}

Planes RowFormat::PlanesOf(Context& context, const Relation& rows) const {
  std::vector<Column> ordered;
  ordered.reserve(order_.size());
  for (const size_t column : order_) {
    ordered.push_back(WithTextWidth(context, rows.columns[column], columns_[column].words));
  }
  return FlattenColumns(ordered);
}

void RowFormat::Encode(Word* row) const {
  for (size_t column = 0; column < columns_.size(); ++column) {
    Word* value = row + fields_[column].first;
    if (columns_[column].nullable) {
      for (size_t i = 1; i < fields_[column].words; ++i) value[i] &= ~value[0];
    }
    FlipSign(columns_[column], value);
  }
}

void RowFormat::Convert(const RowFormat& other, const Word* from, Word* into) const {
  for (size_t column = 0; column < columns_.size(); ++column) {
    std::copy_n(from + other.fields_[column].first, fields_[column].words,
                into + fields_[column].first);
  }
}

void FlipSign(const ColumnLayout& column, Word* value) {
  if (!column.type.is_text()) value[column.nullable ? 1 : 0] ^= kTopBit;
}

RowDecoder::RowDecoder(PagePool& pool, const RowFormat& format, const ColumnList& columns,
                       size_t slots, bool marks)
    : format_(format),
      columns_(columns),
      layout_(Selected(format, columns, slots, marks)),
      row_(1 + layout_.planes()),
      writer_(pool, row_.size(), slots) {}

void RowDecoder::Add(const Word* row, SecretBool live, SecretBool mark) {
  row_.back() = mark.word_mask();  // Without marks it is written over.
  row_.front() = live.word_mask();
  Word* next = row_.data() + 1;
  for (const size_t column : columns_) {
    const Field field = format_.field(column);
    std::copy_n(row + field.first, field.words, next);
    FlipSign(format_.columns()[column], next);
    next += field.words;
  }
  // A node's spare entries can hold rows that VACUUM has removed from the files.
  for (Word& word : row_) word &= live.word_mask();
  writer_.Add(row_.data());
}

Relation RowDecoder::Finish() {
  Planes planes = writer_.TakePlanes();
  auto next = std::make_move_iterator(planes.begin());
  Plane live = *next++;
  return {AssembleColumns(layout_.columns, [&]() -> Plane { return *next++; }),
          std::move(live),
          false,
          {}};
}

}  // namespace tacit
