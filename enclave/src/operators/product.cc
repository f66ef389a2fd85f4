#include <algorithm>

#include "operators/compact.h"
#include "operators/pairs.h"
#include "operators/union.h"
#include "passes/chunks.h"
#include "passes/masks.h"

namespace tacit {
namespace {

// A product is made this many slots at a time, at least.
constexpr size_t kBlockSlots = size_t{1} << 18;

// Slot s of a product pairs left row s / m with right row s % m.
struct Block {
  size_t first;
  size_t slots;
  size_t m;
};

// Calls visit(left row - first left row, first slot - block.first, slots) for each left row's run.
template <typename Visit>
void ForEachRun(Block block, Visit visit) {
  for (size_t row = 0, done = 0; done < block.slots; ++row) {
    const size_t run = std::min(block.slots - done, block.m - (block.first + done) % block.m);
    visit(row, done, run);
    done += run;
  }
}

std::vector<Word> ReadLeftRows(const Plane& left, Block block) {
  const size_t first = block.first / block.m;
  std::vector<Word> words((block.first + block.slots - 1) / block.m + 1 - first);
  left.Read(first, words.size(), words.data());
  return words;
}

Plane RepeatEach(Context& context, const Plane& left, Block block) {
  return MapChunks(context, block.slots, {}, [&](ConstTile in, Word* out, size_t chunk) {
    const Block part{block.first + chunk * kChunkRows, in.rows, block.m};
    const std::vector<Word> words = ReadLeftRows(left, part);
    ForEachRun(part,
               [&](size_t row, size_t at, size_t run) { std::fill_n(out + at, run, words[row]); });
  });
}

Plane RepeatAll(Context& context, const Plane& right, Block block) {
  return MapChunks(context, block.slots, {}, [&](ConstTile in, Word* out, size_t chunk) {
    const Block period{block.first + chunk * kChunkRows, std::min(in.rows, block.m), block.m};
    ForEachRun(period, [&](size_t /*row*/, size_t at, size_t run) {
      right.Read((period.first + at) % block.m, run, out + at);
    });
    for (size_t done = period.slots; done < in.rows; done *= 2) {
      std::copy_n(out, std::min(done, in.rows - done), out + done);
    }
  });
}

Relation ProductBlock(Context& context, const Relation& left, const Relation& right, Block block) {
  Relation pairs{
      {},
      And(context, RepeatEach(context, left.live, block), RepeatAll(context, right.live, block)),
      left.dense && right.dense,
      left.order};
  for (const auto& [side, repeat] :
       {std::pair(&left, &RepeatEach), std::pair(&right, &RepeatAll)}) {
    for (Column column : side->columns) {
      if (column.nullable()) column.nulls = repeat(context, column.nulls, block);
      for (Plane& word : column.words) word = repeat(context, word, block);
      pairs.columns.push_back(std::move(column));
    }
  }
  return pairs;
}

Relation Filtered(Relation pairs, const PairFilter& filter) {
  pairs.live = filter(pairs);
  pairs.dense = false;
  return pairs;
}

// Calls visit(block, its filtered pairs) for each block in turn.
template <typename Visit>
void ForEachBlock(Context& context, const Relation& left, const Relation& right,
                  const PairFilter& filter, size_t block_slots, Visit visit) {
  const size_t all = left.slots() * right.slots();
  for (size_t first = 0; first < all; first += block_slots) {
    const Block block{first, std::min(block_slots, all - first), right.slots()};
    visit(block, Filtered(ProductBlock(context, left, right, block), filter));
  }
}

}  // namespace

Relation Product(Context& context, const Relation& left, const Relation& right) {
  return ProductBlock(context, left, right, {0, left.slots() * right.slots(), right.slots()});
}

bool IsSmallProduct(Context& context, const Relation& left, const Relation& right) {
  const std::optional<Padding>& padding = context.padding();
  return left.slots() * right.slots() <=
         (padding ? padding->JoinSlots(left.slots(), right.slots()) : kBlockSlots);
}

SecretCount CountPairs(Context& context, const Relation& left, const Relation& right,
                       const PairFilter& filter) {
  SecretCount count;
  ForEachBlock(
      context, left, right, filter, kBlockSlots,
      [&](Block /*block*/, const Relation& pairs) { count = count + CountLive(context, pairs); });
  return count;
}

Relation FirstPairs(Context& context, const Relation& left, const Relation& right,
                    const PairFilter& filter, size_t slots) {
  if (left.slots() * right.slots() <= slots) return Filtered(Product(context, left, right), filter);
  Relation kept = ProductBlock(context, left, right, {0, 0, right.slots()});
  ForEachBlock(context, left, right, filter, std::max(slots, kBlockSlots),
               [&](Block /*block*/, const Relation& pairs) {
                 kept = CompactTo(context, Union(context, {kept, pairs}), slots);
               });
  kept.order = left.order;
  return kept;
}

Relation FilteredProduct(Context& context, const Relation& left, const Relation& right,
                         const PairFilter& filter) {
  const size_t slots =
      IsSmallProduct(context, left, right)
          ? left.slots() * right.slots()
          : SlotsForPairs(context, CountPairs(context, left, right, filter), left, right);
  return FirstPairs(context, left, right, filter, slots);
}

Plane CountPartners(Context& context, const Relation& left, const Relation& right,
                    const PairFilter& filter) {
  Plane all = MapChunks(context, left.slots(), {}, [](ConstTile in, Word* out, size_t /*chunk*/) {
    std::fill_n(out, in.rows, 0);
  });
  std::vector<Word> passed;
  ForEachBlock(context, left, right, filter, kBlockSlots, [&](Block block, const Relation& pairs) {
    passed.resize(block.slots);
    pairs.live.Read(0, block.slots, passed.data());
    std::vector<Word> counts = ReadLeftRows(all, block);
    ForEachRun(block, [&](size_t row, size_t at, size_t run) {
      Word count = 0;
      for (size_t slot = at; slot < at + run; ++slot) count += passed[slot] & 1;
      counts[row] += count;
    });
    all.Write(block.first / block.m, counts.size(), counts.data());
  });
  return all;
}

Plane HasPartner(Context& context, const Relation& left, const Relation& right,
                 const PairFilter& filter) {
  return Nonzero(context, CountPartners(context, left, right, filter));
}

}  // namespace tacit
