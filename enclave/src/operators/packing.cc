#include "operators/packing.h"

#include <algorithm>

#include "passes/chunks.h"
#include "passes/masks.h"

namespace tacit {
namespace {

constexpr size_t kMasksPerPlane = 32;

Planes NullMasks(const std::vector<Column>& columns) {
  Planes masks;
  for (const Column& column : columns) {
    if (column.nullable()) masks.push_back(column.nulls);
  }
  return masks;
}

}  // namespace

Planes PackColumns(Context& context, const std::vector<Column>& columns) {
  const Planes masks = NullMasks(columns);
  Planes planes;
  for (size_t first = 0; first < masks.size(); first += kMasksPerPlane) {
    const Planes some = Slice(masks, first, std::min(kMasksPerPlane, masks.size() - first));
    planes.push_back(masks.size() == 1 ? masks[0] : PackMasks(context, some));
  }
  for (const Column& column : columns) planes = Joined(std::move(planes), column.words);
  return planes;
}

size_t CountPacked(const std::vector<Column>& columns) {
  size_t planes = DivideUp(NullMasks(columns).size(), kMasksPerPlane);
  for (const Column& column : columns) planes += column.words.size();
  return planes;
}

std::vector<Column> UnpackColumns(Context& context, const Planes& planes,
                                  std::vector<Column> shapes) {
  const size_t masks = NullMasks(shapes).size();
  size_t next_mask = 0;
  size_t next_word = DivideUp(masks, kMasksPerPlane);
  for (Column& column : shapes) {
    if (column.nullable()) {
      const Plane& bits = planes[next_mask / kMasksPerPlane];
      const Word bit = kTopBit >> (next_mask++ % kMasksPerPlane);
      column.nulls = masks == 1 ? bits : Apply(context, WordOp::kSharesBits, bits, bit);
    }
    for (Plane& word : column.words) word = planes[next_word++];
  }
  return shapes;
}

}  // namespace tacit
