#include "relation/type.h"

#include "platform/limits.h"

namespace tacit {

bool Type::is_valid() const {
  constexpr uint32_t kFieldsBelowYear = 5;
  if (kind < TypeKind::kBoolean || kind > TypeKind::kClock) return false;
  if (kind == TypeKind::kDecimal) {
    return precision > 0 && precision <= kMaxDecimalDigits && scale <= precision;
  }
  if (scale != 0) return false;
  switch (kind) {
    case TypeKind::kChar:
    case TypeKind::kVarchar:
      return precision > 0;
    case TypeKind::kBytea:
      return precision == kMaxTextBytes;
    case TypeKind::kTimestamp:
    case TypeKind::kTime:
    case TypeKind::kTimestamptz:
      return precision <= kSecondPlaces;
    case TypeKind::kInterval:
      return precision <= kSecondPlaces + kFieldsBelowYear;
    default:
      return precision == 0;
  }
}

size_t Type::words() const {
  if (is_text()) return 0;
  switch (kind) {
    case TypeKind::kDecimal:
      if (precision <= 18) return precision <= 9 ? 1 : 2;
      return precision <= 28 ? 3 : 4;
    case TypeKind::kBigint:
    case TypeKind::kDouble:
    case TypeKind::kTimestamp:
    case TypeKind::kTime:
    case TypeKind::kTimestamptz:
      return 2;
    case TypeKind::kUuid:
      return 4;
    case TypeKind::kInterval:
      return 5;
    case TypeKind::kClock:
      return kClockWords;
    default:
      return 1;
  }
}

}  // namespace tacit
