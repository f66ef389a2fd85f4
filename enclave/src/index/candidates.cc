#include "index/candidates.h"

#include <algorithm>
#include <utility>

#include "index/key_values.h"
#include "operators/groups.h"
#include "operators/keys.h"
#include "operators/sort.h"
#include "operators/union.h"
#include "passes/picking.h"
#include "passes/splice.h"
#include "storage/dictionary.h"
#include "storage/part.h"

namespace tacit {
namespace {

Relation Without(Context& context, const Relation& rows, size_t skip) {
  const Planes planes = StoredPlanes(rows);
  auto next = planes.begin();
  const Layout layout{rows.slots() - skip, LayoutOf(rows).columns};
  return AssembleRows(context.pool(), layout, rows.dense, [&] {
    return Splice(context, {{*next++, skip, layout.count}});
  });
}

}  // namespace

size_t SlotsOf(const std::vector<Relation>& pieces) {
  size_t slots = 0;
  for (const Relation& piece : pieces) slots += piece.slots();
  return slots;
}

std::vector<Relation> RecordsOf(Context& context, const Delta& delta, size_t skip,
                                ColumnList columns) {
  std::vector<Relation> records;
  columns.emplace_back();
  for (const auto& shared : delta.parts) {
    const Part& part = *shared;
    const size_t skipped = std::min(skip, part.rows.slots());
    skip -= skipped;
    if (skipped == part.rows.slots()) continue;
    columns.back() = part.rows.columns.size() - 1;
    Relation selected = SelectColumns(part.rows, columns);
    records.push_back(skipped == 0 ? std::move(selected) : Without(context, selected, skipped));
  }
  return records;
}

Candidates WholeTable(Context& context, const Table& table, const ColumnList& columns) {
  Candidates whole{ColumnsOf(context, table.base, columns),
                   RecordsOf(context, table.delta, 0, columns)};
  for (Relation& own : RecordsOf(context, table.pending, 0, columns)) {
    whole.records.push_back(std::move(own));
  }
  return whole;
}

Relation InKeyOrder(Context& context, Relation rows, size_t key_columns) {
  if (rows.slots() <= 1) return rows;
  const ColumnList key = ColumnRange(0, key_columns);
  Relation sorted = Sort(context, rows, Ascending(key));
  sorted.live = FirstOfEachGroup(context, sorted, key);
  sorted.dense = false;
  return sorted;
}

Relation Pick(Context& context, Candidates candidates, const ColumnList& positions,
              const Relation& keys) {
  std::vector<Relation> pieces = std::move(candidates.records);
  Relation& rows = *pieces.insert(pieces.begin(), std::move(candidates.rows));
  rows.columns.push_back(IntegerColumn(Plane::Filled(context.pool(), rows.slots(), 0)));
  Conform(context, pieces);
  Layout layout = LayoutOf(rows);
  const size_t words = layout.planes();

  KeyReader reader(keys, LayoutsAt(layout.columns, positions), KeyWords::kOfPlanes);
  std::vector<PickedRow> picks(keys.slots(), {{}, {}, std::vector<Word>(words)});
  std::vector<SecretBool> possible;
  possible.reserve(picks.size());
  for (PickedRow& pick : picks) possible.push_back(reader.Next(pick.key));
  for (const Relation& piece : pieces) {
    PickRows(context, piece.live, FlattenColumns(SelectColumns(piece, positions).columns),
             FlattenColumns(piece.columns), picks);
  }

  // The live mask takes the place of the tombstone's.
  RowWriter writer(context.pool(), words, picks.size());
  for (size_t i = 0; i < picks.size(); ++i) {
    Word& last = picks[i].words.back();
    last = ~last & (picks[i].found & possible[i]).word_mask();
    writer.Add(picks[i].words.data());
  }
  layout.columns.pop_back();
  auto next = writer.planes().begin();
  return {
      AssembleColumns(layout.columns, [&] { return *next++; }), writer.planes().back(), false, {}};
}

}  // namespace tacit
