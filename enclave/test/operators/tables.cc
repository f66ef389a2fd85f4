#include "operators/tables.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace tacit {
namespace {

Value RandomValue(Seeded& random, const ColumnShape& shape) {
  if (shape.nullable && random.OneIn(6)) return kNull;
  const size_t choice = random.Below(shape.variety);
  const auto centred = static_cast<Exact>(choice) - static_cast<Exact>(shape.variety / 2);
  if (shape.type.is_text()) return (choice % 3 == 0 ? "é" : "") + std::to_string(choice);
  // Quarters, so that sums are exact in any sequence.
  if (shape.type.is_float()) return static_cast<double>(centred) / 4;
  if (shape.type == kWideDecimal) return centred * (Exact{1} << 90) + centred;
  if (choice < 2) return Exact{choice == 0 ? INT32_MAX : INT32_MIN};
  return centred;
}

template <typename Float, typename Bits>
Exact EncodeFloat(double value) {
  const auto magnitude = static_cast<Float>(std::fabs(value));
  Bits bits = 0;
  std::memcpy(&bits, &magnitude, sizeof bits);
  return value < 0 ? -Exact{bits} : Exact{bits};
}

template <typename Float, typename Bits>
double DecodeFloat(Exact number) {
  const auto bits = static_cast<Bits>(number < 0 ? -number : number);
  Float magnitude = 0;
  std::memcpy(&magnitude, &bits, sizeof bits);
  return number < 0 ? -magnitude : magnitude;
}

Word WordOf(const Value& value, size_t index, size_t words) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    Word word = 0;
    for (size_t at = 4 * index; at < 4 * index + 4; ++at) {
      word = word << 8 | (at < text->size() ? static_cast<uint8_t>((*text)[at]) : 0);
    }
    return word;
  }
  const auto* real = std::get_if<double>(&value);
  const Exact number = real == nullptr ? std::get<Exact>(value)
                       : words == 1    ? EncodeFloat<float, uint32_t>(*real)
                                       : EncodeFloat<double, uint64_t>(*real);
  return static_cast<Word>(number >> 32 * (words - 1 - index));
}

Value ValueOf(const Type& type, const std::vector<std::vector<Word>>& planes, size_t slot) {
  if (type.is_text()) {
    std::string text;
    for (const auto& plane : planes) {
      for (int shift = 24; shift >= 0; shift -= 8) text += static_cast<char>(plane[slot] >> shift);
    }
    return text.substr(0, text.find('\0'));
  }
  Exact number = static_cast<int32_t>(planes[0][slot]);
  for (size_t i = 1; i < planes.size(); ++i) number = number * (Exact{1} << 32) + planes[i][slot];
  if (type == kReal) return DecodeFloat<float, uint32_t>(number);
  if (type == kDouble) return DecodeFloat<double, uint64_t>(number);
  return number;
}

void AppendColumn(const Column& column, const std::vector<Word>& live, Rows& rows) {
  std::vector<std::vector<Word>> planes;
  for (const Plane& plane : column.words) planes.push_back(WordsOf(plane));
  EXPECT_TRUE(column.type.is_text() || planes.size() == column.type.words());
  const auto nulls = column.nullable() ? WordsOf(column.nulls) : std::vector<Word>(live.size());
  auto row = rows.begin();
  for (size_t slot = 0; slot < live.size(); ++slot) {
    if (live[slot] == 0) continue;
    (row++)->push_back(nulls[slot] == kAllOnes ? kNull : ValueOf(column.type, planes, slot));
  }
}

}  // namespace

Rows RandomTable(Seeded& random, const Shapes& shapes, size_t rows) {
  Rows table(rows);
  for (Row& row : table) {
    for (const ColumnShape& shape : shapes) row.push_back(RandomValue(random, shape));
  }
  return table;
}

Relation ToRelation(TestMachine& test, Seeded& random, const Shapes& shapes, const Rows& rows,
                    bool dead_rows) {
  std::vector<const Row*> slots;
  for (size_t row = 0; row <= rows.size(); ++row) {
    while (dead_rows && random.OneIn(3)) slots.push_back(nullptr);
    if (row < rows.size()) slots.push_back(&rows[row]);
  }
  const auto plane = [&](auto word_of) {
    std::vector<Word> words;
    words.reserve(slots.size());
    for (const Row* row : slots) words.push_back(word_of(row));
    return test.SecretPlane(words);
  };
  Relation relation{{}, plane([](const Row* row) { return row ? kAllOnes : 0; }), !dead_rows, {}};
  for (size_t c = 0; c < shapes.size(); ++c) {
    Column column{shapes[c].type, {}, {}};
    const size_t words = column.type.is_text() ? shapes[c].text_words : column.type.words();
    for (size_t w = 0; w < words; ++w) {
      column.words.push_back(plane([&](const Row* row) {
        return row && !IsNull((*row)[c]) ? WordOf((*row)[c], w, words) : random.AnyWord();
      }));
    }
    if (shapes[c].nullable) {
      column.nulls = plane([&](const Row* row) {
        return (row ? IsNull((*row)[c]) : random.OneIn(2)) ? kAllOnes : 0;
      });
    }
    relation.columns.push_back(column);
  }
  return relation;
}

Rows LiveRows(const Relation& relation) {
  const std::vector<Word> live = WordsOf(relation.live);
  Rows rows(static_cast<size_t>(std::count(live.begin(), live.end(), kAllOnes)));
  EXPECT_EQ(rows.size() + static_cast<size_t>(std::count(live.begin(), live.end(), 0U)),
            live.size());
  EXPECT_TRUE(!relation.dense || rows.size() == live.size());
  for (const Column& column : relation.columns) AppendColumn(column, live, rows);
  EXPECT_TRUE(std::is_sorted(rows.begin(), rows.end(), [&](const Row& a, const Row& b) {
    return Precedes(a, b, relation.order);
  }));
  return rows;
}

bool Precedes(const Row& a, const Row& b, const std::vector<SortKey>& keys) {
  for (const SortKey& key : keys) {
    const Value& x = a[key.column];
    const Value& y = b[key.column];
    if (x == y) continue;
    return IsNull(x) || IsNull(y) ? IsNull(x) == key.nulls_first : (x < y) != key.descending;
  }
  return false;
}

Rows Sorted(Rows rows) {
  std::sort(rows.begin(), rows.end());
  return rows;
}

Row Pick(const Row& row, const std::vector<size_t>& columns) {
  Row picked;
  for (const size_t column : columns) picked.push_back(row[column]);
  return picked;
}

Relation OperatorTest::Secret(const Shapes& shapes, Rows rows, const std::vector<SortKey>& order) {
  std::stable_sort(rows.begin(), rows.end(),
                   [&](const Row& a, const Row& b) { return Precedes(a, b, order); });
  Relation relation = ToRelation(*this, random, shapes, rows, !random.OneIn(3));
  relation.order = order;
  return relation;
}

}  // namespace tacit
