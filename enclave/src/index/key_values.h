// A statement's values as the words of stored columns, which may be narrower or wider.
// Leaks: the types and the widths.
#pragma once

#include <cstddef>
#include <vector>

#include "index/request.h"
#include "index/row_format.h"
#include "kernels/selecting.h"
#include "passes/rows.h"

namespace tacit {

// The first columns of a key.
struct KeyPrefix {
  KeyBound bound() const { return {words.data(), words.size(), after}; }

  std::vector<Word> words;
  SecretBool after;  // As in KeyBound.
};

// An index's words compare as unsigned, and a kernel's as signed. So this changes the prefix's.
KeyEdge EdgeOf(KeyPrefix& prefix);

// Whether a column can be searched for values of a type.
bool IsComparable(const Type& value, const Type& column);

// A plane's words suit a scan, and a RowFormat's suit a tree.
enum class KeyWords { kOfPlanes, kOfFormat };

// Reads one key after another. The relation has a value for each of the columns.
class KeyReader {
 public:
  KeyReader(const Relation& values, std::vector<ColumnLayout> columns, KeyWords form);

  // Gives whether a stored row could have it: it is live, not NULL, and fits.
  SecretBool Next(std::vector<Word>& key);

 private:
  const Layout values_;
  const std::vector<ColumnLayout> columns_;
  const KeyWords form_;
  RowReader reader_;
};

struct KeyInterval {
  KeyPrefix lower;
  KeyPrefix upper;
  SecretBool possible;  // Otherwise it holds no row, whatever its ends say.
};

// The format's key starts with the range's.
KeyInterval IntervalOf(const KeyRange& range, const RowFormat& format);

std::vector<ColumnLayout> LayoutsAt(const std::vector<ColumnLayout>& all,
                                    const ColumnList& columns);

}  // namespace tacit
