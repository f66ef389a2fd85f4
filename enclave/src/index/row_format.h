// A table's row as an index keeps it: the key's columns and then the others, each as its NULL mask,
// if it has one, and its words. Rows compare as unsigned words, with NULLs last.
// Leaks: the widths.
#pragma once

#include <cstddef>
#include <vector>

#include "oram/entries.h"
#include "passes/rows.h"
#include "relation/context.h"
#include "storage/layout.h"

namespace tacit {

using ColumnList = std::vector<size_t>;

class RowFormat {
 public:
  RowFormat(std::vector<ColumnLayout> columns, ColumnList key);

  const std::vector<ColumnLayout>& columns() const { return columns_; }
  const ColumnList& key() const { return key_; }
  size_t words() const { return words_; }
  size_t key_words() const { return key_words_; }
  Field field(size_t column) const { return fields_[column]; }

  // Of rows that have the table's columns first, none of them wider than here.
  Planes PlanesOf(Context& context, const Relation& rows) const;
  // Turns a row of those planes into this format.
  void Encode(Word* row) const;
  // From a format of the same columns with another key.
  void Convert(const RowFormat& other, const Word* from, Word* into) const;

 private:
  std::vector<ColumnLayout> columns_;
  ColumnList key_;
  ColumnList order_;
  std::vector<Field> fields_;
  size_t words_ = 0;
  size_t key_words_ = 0;
};

// Turns one value between a plane's words and the format's, either way.
void FlipSign(const ColumnLayout& column, Word* value);

// Makes a relation of some columns of rows in a format.
class RowDecoder {
 public:
  // With `marks`, the relation has one more column.
  RowDecoder(PagePool& pool, const RowFormat& format, const ColumnList& columns, size_t slots,
             bool marks = false);

  void Add(const Word* row, SecretBool live, SecretBool mark = {});
  // Once every slot has been added.
  Relation Finish();

 private:
  const RowFormat& format_;
  const ColumnList& columns_;
  const Layout layout_;
  std::vector<Word> row_;
  RowWriter writer_;
};

}  // namespace tacit
