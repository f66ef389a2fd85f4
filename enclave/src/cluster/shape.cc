#include "cluster/shape.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "operators/union.h"
#include "storage/layout.h"

namespace tacit::cluster {
namespace {

constexpr uint64_t kMaxUnsigned = std::numeric_limits<uint32_t>::max();

ColumnLayout TakeColumn(NumberReader& reader) {
  const Type type{static_cast<TypeKind>(reader.Take(static_cast<uint64_t>(TypeKind::kClock))),
                  static_cast<uint32_t>(reader.Take(kMaxUnsigned)),
                  static_cast<uint32_t>(reader.Take(kMaxUnsigned))};
  const ColumnLayout column{type, reader.TakeFlag(), reader.Take(kMaxRowWords)};
  RequireHonest(
      type.is_valid() && (type.is_text() ? column.words > 0 : column.words == type.words()),
      "a column's width does not suit its type");
  return column;
}

Relation DeadRows(PagePool& pool, const Layout& layout) {
  return {ZeroColumns(pool, layout), Plane::Filled(pool, layout.count, 0), false, {}};
}

}  // namespace

Relation ShapeOf(PagePool& pool, const Relation& rows) { return DeadRows(pool, rows, 0); }

Relation DeadRows(PagePool& pool, const Relation& shape, size_t slots) {
  Relation rows = DeadRows(pool, {slots, LayoutOf(shape).columns});
  rows.order = shape.order;
  rows.cut_short = shape.cut_short;
  return rows;
}

size_t WordsOf(const Relation& shape) { return LayoutOf(shape).planes() + 1; }

size_t BytesOf(const Relation& shape, size_t slots) {
  return slots * WordsOf(shape) * sizeof(Word);
}

Relation InShape(Context& context, const Relation& shape, const Relation& rows) {
  std::vector<Relation> both{shape, rows};
  Conform(context, both);
  const auto same = [](const Column& a, const Column& b) {
    return a.type == b.type && a.nullable() == b.nullable() && a.words.size() == b.words.size();
  };
  if (!std::equal(shape.columns.begin(), shape.columns.end(), both[1].columns.begin(), same)) {
    throw Error(sqlstate::kInternalError, "A task's rows lack the shape that was planned");
  }
  both[1].order = shape.order;
  both[1].cut_short = shape.cut_short;
  return both[1];
}

Numbers Describe(const Relation& rows) {
  Numbers numbers{rows.slots(), rows.cut_short ? 1U : 0U, rows.columns.size()};
  for (const Column& column : rows.columns) {
    const Type& type = column.type;
    numbers.insert(numbers.end(), {static_cast<uint64_t>(type.kind), type.precision, type.scale,
                                   column.nullable() ? 1U : 0U, column.words.size()});
  }
  for (const SortKey& key : rows.order) {
    numbers.insert(numbers.end(),
                   {key.column, key.descending ? 1U : 0U, key.nulls_first ? 1U : 0U});
  }
  return numbers;
}

Relation FromDescription(PagePool& pool, const Numbers& description) {
  NumberReader reader(description);
  Layout layout{reader.Take(kMaxSlots), {}};
  const bool cut_short = reader.TakeFlag();
  for (size_t left = reader.Take(); left > 0; --left) layout.columns.push_back(TakeColumn(reader));
  RequireRowFits(layout.planes());
  Relation rows = DeadRows(pool, layout);
  rows.cut_short = cut_short;
  while (!reader.at_end()) {
    rows.order.push_back({reader.Take(), reader.TakeFlag(), reader.TakeFlag()});
    RequireHonest(rows.order.back().column < rows.columns.size(), "an order names no column");
  }
  return rows;
}

}  // namespace tacit::cluster
