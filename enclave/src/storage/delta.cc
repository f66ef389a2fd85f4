#include "storage/delta.h"

#include <algorithm>
#include <utility>

namespace tacit {
namespace {

// A part this large wastes little of its last chunk, and is not copied again.
constexpr size_t kSettledSlots = 4 * kChunkRows;

void AppendPart(Context& context, Delta& delta, const std::shared_ptr<const Part>& part) {
  auto& parts = delta.parts;
  std::vector<Relation> pieces;
  size_t slots = part->rows.slots();
  while (!parts.empty() && slots < kSettledSlots &&
         parts.back()->rows.slots() < std::min(2 * slots, kSettledSlots)) {
    slots += parts.back()->rows.slots();
    pieces.insert(pieces.begin(), parts.back()->rows);
    parts.pop_back();
  }
  if (pieces.empty()) return parts.push_back(part);
  pieces.push_back(part->rows);
  delta.Add({Concatenate(context, std::move(pieces))});
}

}  // namespace

size_t Delta::slots() const {
  size_t slots = 0;
  for (const auto& part : parts) slots += part->rows.slots();
  return slots;
}

Delta Append(Context& context, Delta earlier, const Delta& later) {
  for (const auto& part : later.parts) AppendPart(context, earlier, part);
  earlier.inserted += later.inserted;
  earlier.overwrites |= later.overwrites;
  earlier.sparse |= later.sparse;
  earlier.updated += later.updated;
  return earlier;
}

}  // namespace tacit
