#include "plain/gather.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "operators/compact.h"
#include "storage/layout.h"

namespace tacit::plain {
namespace {

size_t ChunkOf(Word slot) { return slot / kChunkRows; }

// Whether pinning a chunk at each turn would cost more than copying the whole plane.
bool JumpsAbout(const Slots& slots, Chunking source) {
  size_t turns = 0;
  for (size_t i = 1; i < slots.size(); ++i) turns += ChunkOf(slots[i] ^ slots[i - 1]) != 0 ? 1 : 0;
  return turns > 4 * source.chunks();
}

bool TakesAllInTurn(const Slots& slots, size_t rows) {
  size_t next = 0;
  return slots.size() == rows &&
         std::all_of(slots.begin(), slots.end(), [&](Word slot) { return slot == next++; });
}

void CopyByRuns(const Plane& from, const Word* slots, size_t count, Word* into) {
  for (size_t i = 0; i < count;) {
    if (slots[i] == kNoSlot) {
      into[i++] = kAllOnes;
      continue;
    }
    const size_t chunk = ChunkOf(slots[i]);
    const ReadPins pins(from, chunk);
    const Word* words = pins[0];
    for (; i < count && ChunkOf(slots[i]) == chunk; ++i) into[i] = words[slots[i] % kChunkRows];
  }
}

// The chunks that have any of the slots, end to end.
class Excerpt {
 public:
  Excerpt(const Slots& slots, Chunking source) : source_(source), starts_(source.chunks()) {
    std::vector<bool> wanted(source.chunks());
    for (const Word slot : slots) {
      if (slot != kNoSlot) wanted[ChunkOf(slot)] = true;
    }
    for (size_t chunk = 0; chunk < wanted.size(); ++chunk) {
      if (wanted[chunk]) starts_[chunk] = std::exchange(rows_, rows_ + source.RowsIn(chunk));
    }
  }

  // They are followed by a word for kNoSlot.
  Leased<Word> Of(const Plane& from, PagePool& pool) const {
    Leased<Word> words(rows_ + 1, kAllOnes, pool);
    for (size_t chunk = 0; chunk < starts_.size(); ++chunk) {
      if (const std::optional<size_t> start = starts_[chunk]) {
        from.Read(chunk * kChunkRows, source_.RowsIn(chunk), &words[*start]);
      }
    }
    return words;
  }

  size_t PlaceOf(Word slot) const {
    return slot == kNoSlot ? rows_ : starts_[ChunkOf(slot)].value_or(0) + slot % kChunkRows;
  }

 private:
  const Chunking source_;
  std::vector<std::optional<size_t>> starts_;
  size_t rows_ = 0;
};

// kNoSlot gives all ones, which in a mask of NULLs says NULL.
Plane GatherPlane(Context& context, const Plane& from, const Slots& slots,
                  const std::optional<Excerpt>& excerpt) {
  const Leased<Word> flat = excerpt ? excerpt->Of(from, context.pool()) : Slots(context.pool());
  Plane result = Plane::Allocate(context.pool(), slots.size());
  for (size_t chunk = 0; chunk < result.chunking().chunks(); ++chunk) {
    const WritePins pins(result, chunk);
    const Word* wanted = slots.data() + chunk * kChunkRows;
    const size_t count = result.chunking().RowsIn(chunk);
    if (excerpt) {
      std::transform(wanted, wanted + count, pins[0],
                     [&](Word slot) { return flat[excerpt->PlaceOf(slot)]; });
    } else {
      CopyByRuns(from, wanted, count, pins[0]);
    }
  }
  return result;
}

Relation GatherInOrder(Context& context, const Relation& rows, const Slots& slots) {
  Relation kept = Gather(context, rows, slots);
  kept.order = rows.order;
  return kept;
}

}  // namespace

Planes Gather(Context& context, const Planes& planes, const Slots& slots) {
  if (planes.empty() || TakesAllInTurn(slots, planes.front().rows())) return planes;
  const Chunking source = planes.front().chunking();
  std::optional<Excerpt> excerpt;
  if (JumpsAbout(slots, source)) excerpt.emplace(slots, source);
  // A few rows are not worth waking a thread for.
  const size_t tasks = slots.size() < kChunkRows ? 1 : planes.size();
  Planes gathered(planes.size());
  context.ParallelFor(tasks, [&](size_t task) {
    for (size_t i = task; i < planes.size(); i += tasks) {
      gathered[i] = GatherPlane(context, planes[i], slots, excerpt);
    }
  });
  return gathered;
}

Relation Gather(Context& context, const Relation& rows, const Slots& slots) {
  const Planes planes = Gather(context, FlattenColumns(rows.columns), slots);
  auto next = planes.begin();
  return DenseRelation(context.pool(), slots.size(),
                       AssembleColumns(LayoutOf(rows).columns, [&] { return *next++; }));
}

Relation GatherOrNull(Context& context, const Relation& rows, const Slots& slots) {
  Relation nullable = rows;
  const Plane none = Plane::Filled(context.pool(), rows.slots(), 0);
  for (Column& column : nullable.columns) {
    if (!column.nullable()) column.nulls = none;
  }
  return Gather(context, nullable, slots);
}

Plane MaskOf(Context& context, size_t rows, const Slots& slots) {
  Leased<Word> words(rows, context.pool());
  for (const Word slot : slots) words[slot] = kAllOnes;
  Plane mask = Plane::Allocate(context.pool(), rows);
  mask.Write(0, rows, words.data());
  return mask;
}

Relation DropDead(Context& context, const Relation& rows) {
  if (rows.dense || rows.slots() == 1) return rows;
  return GatherInOrder(context, rows, ExposeSlots(context, rows.live));
}

Relation Limit(Context& context, const Relation& rows, uint64_t offset,
               std::optional<uint64_t> count) {
  if (offset == 0 || !rows.dense) return tacit::Limit(context, rows, offset, count);
  const size_t skip = std::min<uint64_t>(offset, rows.slots());
  Slots slots(std::min<uint64_t>(count.value_or(kMaxSlots), rows.slots() - skip), context.pool());
  std::iota(slots.begin(), slots.end(), skip);
  return GatherInOrder(context, rows, slots);
}

}  // namespace tacit::plain
