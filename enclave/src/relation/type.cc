#include "relation/type.h"

namespace tacit {

size_t Type::words() const {
  if (is_text()) return 0;
  if (kind == TypeKind::kDecimal) {
    if (precision <= 18) return precision <= 9 ? 1 : 2;
    return precision <= 28 ? 3 : 4;
  }
  const bool wide =
      kind == TypeKind::kBigint || kind == TypeKind::kDouble || kind == TypeKind::kTimestamp;
  return wide ? 2 : 1;
}

}  // namespace tacit
