#include "operators/ranges.h"

#include "operators/union.h"
#include "passes/masks.h"

namespace tacit {
namespace {

__int128 GreatestOf(const Type& type) {
  if (type.kind == TypeKind::kSmallint) return INT16_MAX;
  if (type.kind == TypeKind::kInteger) return INT32_MAX;
  if (type.kind == TypeKind::kBigint) return INT64_MAX;
  if (type.kind == TypeKind::kReal) return 0x7f7fffff;
  if (type.kind == TypeKind::kDouble) return 0x7fefffffffffffff;
  __int128 nines = 0;
  for (uint32_t digit = 0; digit < type.precision; ++digit) nines = nines * 10 + 9;
  return nines;
}

// The mask of the rows whose number is below the bound.
Plane Below(Context& context, const Planes& words, __int128 bound) {
  Plane below = Plane::Filled(context.pool(), words[0].rows(), 0);
  for (size_t i = words.size(); i-- > 0; bound >>= 32) {
    const Word flip = i == 0 ? 0 : kTopBit;
    const auto limit = static_cast<Word>(bound);
    const Plane less = Apply(context, WordOp::kSignedLess,
                             Apply(context, WordOp::kXor, words[i], flip), limit ^ flip);
    below = Or(context, less, And(context, below, Apply(context, WordOp::kEqual, words[i], limit)));
  }
  return below;
}

}  // namespace

size_t DigitsOf(const Type& type) {
  size_t digits = 0;
  for (__int128 rest = GreatestOf(type); rest > 0; rest /= 10) ++digits;
  return digits;
}

Plane OutOfRange(Context& context, const Planes& words, const Type& type) {
  const __int128 greatest = GreatestOf(type);
  const __int128 least = type.is_integer() ? -greatest - 1 : -greatest;
  const Planes wide = SignExtended(context, words, type.words() + (type.is_integer() ? 1 : 0));
  return Apply(context, WordOp::kEqual, Below(context, wide, least),
               Below(context, wide, greatest + 1));
}

}  // namespace tacit
