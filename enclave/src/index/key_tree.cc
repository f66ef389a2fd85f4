#include "index/key_tree.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "operators/compact.h"
#include "operators/keys.h"
#include "operators/sort.h"
#include "passes/chunks.h"

namespace tacit {
namespace {

// A long run is read in pieces, each from the root, which bounds the nodes in hand.
constexpr size_t kLeavesPerPiece = 32;

size_t PieceRows(const ObliviousTree& tree) {
  return kLeavesPerPiece * tree.shape().levels.front().least_rows;
}

ObliviousTree BuildTree(Context& context, const RowFormat& format, const Relation& unsorted,
                        size_t most_rows) {
  Relation rows = Sort(context, unsorted, Ascending(format.key()));
  if (!rows.dense) rows = CompactTo(context, rows, rows.slots());
  RowReader reader(Joined(format.PlanesOf(context, rows), {rows.live}));
  const auto source = [&](Word* into) {
    context.RequireNotCanceled();
    const Word* row = reader.Next();
    std::copy_n(row, format.words(), into);
    format.Encode(into);
    return SecretBool::Nonzero(row[format.words()]);
  };
  return {context.machine(),
          TreeShape(most_rows, format.key_words(), format.words()),
          rows.slots(),
          source,
          {kStashBlocks, context.machine().leaf_witness}};
}

SecretBool StartsWith(const std::vector<Word>& row, const std::vector<Word>& key) {
  Word difference = 0;
  for (size_t i = 0; i < key.size(); ++i) difference |= row[i] ^ key[i];
  return !SecretBool::Nonzero(difference);
}

SecretCount Least(SecretCount a, SecretCount b) { return SecretCount::Select(a < b, a, b); }

}  // namespace

KeyTree::KeyTree(Context& context, RowFormat format, const Relation& rows, size_t most_rows)
    : format_(std::move(format)), tree_(BuildTree(context, format_, rows, most_rows)) {}

bool KeyTree::RevealOverflow(Context& context) const {
  return context.Reveal(tree_.overflowed() | misled_, Reason::kStashOverflow);
}

Relation KeyTree::First(Context& context, const Relation& keys, const ColumnList& columns) {
  RowDecoder found(context.pool(), format_, columns, keys.slots());
  KeyReader reader = ReaderOf(keys);
  const SecretCount stored = tree_.CountRows();
  std::vector<Word> key;
  std::vector<Word> row(format_.words());
  for (size_t slot = 0; slot < keys.slots(); ++slot) {
    const SecretBool possible = reader.Next(key);
    const SecretCount rank = tree_.Seek({key.data(), key.size(), {}}, row.data());
    found.Add(row.data(), possible & (rank < stored) & StartsWith(row, key));
  }
  return found.Finish();
}

Relation KeyTree::RunsFrom(Context& context, const Relation& keys, size_t rows,
                           const ColumnList& columns) {
  RowDecoder found(context.pool(), format_, columns, keys.slots() * SlotsFor(rows));
  KeyReader reader = ReaderOf(keys);
  KeyPrefix key;
  for (size_t slot = 0; slot < keys.slots(); ++slot) {
    reader.Next(key.words);
    ReadFrom(key, rows, found);
  }
  return found.Finish();
}

RankRun KeyTree::Locate(const KeyInterval& interval) {
  const SecretCount first = RankOf(interval.lower);
  const SecretCount end = RankOf(interval.upper);
  return {first, SecretCount::Select(interval.possible & (first < end), end - first, {})};
}

std::vector<RankRun> KeyTree::LocateEach(const Relation& keys) {
  KeyReader reader = ReaderOf(keys);
  std::vector<RankRun> runs(keys.slots());
  for (RankRun& run : runs) {
    std::vector<Word> key;
    const SecretBool possible = reader.Next(key);
    run = Locate({{key, {}}, {key, !SecretBool()}, possible});
  }
  return runs;
}

Relation KeyTree::ReadEach(Context& context, const std::vector<RankRun>& runs, size_t bound,
                           const ColumnList& columns) {
  RowDecoder found(context.pool(), format_, columns, bound);
  std::vector<Word> row(format_.words());
  for (size_t slot = 0; slot < bound; ++slot) {
    const SecretCount place(slot);
    SecretCount before;
    SecretCount rank;
    for (const RankRun& run : runs) {
      rank = SecretCount::Select(place < before, rank, run.first + (place - before));
      before = before + run.count;
    }
    tree_.ReadRun(
        SecretCount::Select(place < before, rank, {}), 1,
        [&](const Word* each, SecretBool exists) { CopyIf(exists, each, row.data(), row.size()); });
    found.Add(row.data(), place < before);
  }
  return found.Finish();
}

Relation KeyTree::ReadEnd(Context& context, const KeyInterval& interval, size_t rows, bool last,
                          const ColumnList& columns) {
  if (last) {
    const SecretCount end = RankOf(interval.upper);
    const SecretCount count = Least(end, SecretCount(rows));
    return Read(context, {end - count, count}, rows, columns);
  }
  RowDecoder found(context.pool(), format_, columns, SlotsFor(rows));
  ReadFrom(interval.lower, rows, found);
  return found.Finish();
}

Relation KeyTree::Read(Context& context, RankRun run, size_t bound, const ColumnList& columns) {
  RowDecoder found(context.pool(), format_, columns, SlotsFor(bound));
  Read(run, bound, found);
  return found.Finish();
}

KeyReader KeyTree::ReaderOf(const Relation& keys) const {
  ColumnList prefix = format_.key();
  prefix.resize(keys.columns.size());
  return {keys, LayoutsAt(format_.columns(), prefix), KeyWords::kOfFormat};
}

SecretCount KeyTree::RankOf(const KeyPrefix& prefix) {
  if (prefix.words.empty()) return SecretCount::Select(prefix.after, tree_.CountRows(), {});
  std::vector<Word> unused(format_.words());
  return tree_.Seek(prefix.bound(), unused.data());
}

size_t KeyTree::SlotsFor(size_t rows) const {
  const size_t piece = PieceRows(tree_);
  return rows / piece * tree_.SlotsFor(piece) + tree_.SlotsFor(rows % piece);
}

void KeyTree::ReadFrom(const KeyPrefix& start, size_t rows, RowDecoder& into) {
  const size_t piece = std::min(rows, PieceRows(tree_));
  const SecretCount rank = tree_.ReadRun(
      start.bound(), piece, [&](const Word* row, SecretBool exists) { into.Add(row, exists); });
  Read({rank + SecretCount(piece), SecretCount(rows - piece)}, rows - piece, into);
}

void KeyTree::Read(RankRun run, size_t bound, RowDecoder& into) {
  SecretCount given;
  const auto sink = [&](const Word* row, SecretBool exists) {
    into.Add(row, exists & (given < run.count));
    given = given + SecretCount::OneIf(exists);
  };
  const size_t piece = PieceRows(tree_);
  for (size_t done = 0; done < bound; done += piece) {
    tree_.ReadRun(run.first + SecretCount(done), std::min(piece, bound - done), sink);
  }
}

}  // namespace tacit
