#include "storage/delta.h"

#include <algorithm>
#include <utility>

namespace tacit {
namespace {

// A part this large wastes little of its last chunk, and is not copied again.
constexpr size_t kSettledSlots = 4 * kChunkRows;

void AppendPart(Context& context, std::vector<Part>& parts, const Part& part) {
  std::vector<Relation> pieces{part.rows};
  size_t slots = part.rows.slots();
  while (!parts.empty() && slots < kSettledSlots &&
         parts.back().rows.slots() < std::min(2 * slots, kSettledSlots)) {
    slots += parts.back().rows.slots();
    pieces.insert(pieces.begin(), std::move(parts.back().rows));
    parts.pop_back();
  }
  parts.push_back(pieces.size() == 1 ? part : Part{Concatenate(context, pieces)});
}

}  // namespace

size_t Delta::slots() const {
  size_t slots = 0;
  for (const Part& part : parts) slots += part.rows.slots();
  return slots;
}

Delta Append(Context& context, Delta earlier, const Delta& later) {
  for (const Part& part : later.parts) AppendPart(context, earlier.parts, part);
  earlier.inserted += later.inserted;
  earlier.overwrites |= later.overwrites;
  earlier.sparse |= later.sparse;
  return earlier;
}

}  // namespace tacit
