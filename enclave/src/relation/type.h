// SQL types. docs/reference/protocol.md gives the words of each, which are the same in memory as on
// the wire.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tacit {

enum class TypeKind {
  kBoolean,
  kSmallint,
  kInteger,
  kBigint,
  kDecimal,
  kReal,
  kDouble,
  kChar,
  kVarchar,
  kText,
  kDate,
  kTimestamp,
  kTime,
  kTimestamptz,
  kInterval,
  kUuid,
  kBytea,
  kClock,
};

// The places of a second. A type that leaves out more than these is an INTERVAL of whole fields.
constexpr uint32_t kSecondPlaces = 6;
constexpr size_t kClockWords = 662;

struct Type {
  // A BYTEA is held as its hex digits.
  bool is_text() const {
    return kind == TypeKind::kChar || kind == TypeKind::kVarchar || kind == TypeKind::kText ||
           kind == TypeKind::kBytea;
  }
  bool is_integer() const {
    return kind == TypeKind::kSmallint || kind == TypeKind::kInteger || kind == TypeKind::kBigint;
  }
  bool is_exact() const { return is_integer() || kind == TypeKind::kDecimal; }
  bool is_float() const { return kind == TypeKind::kReal || kind == TypeKind::kDouble; }

  // Whether the precision and the scale suit the kind.
  bool is_valid() const;
  // The words in a value. Text, whose width is not fixed by its type, has 0.
  size_t words() const;

  bool operator==(const Type& other) const {
    return kind == other.kind && precision == other.precision && scale == other.scale;
  }
  bool operator!=(const Type& other) const { return !(*this == other); }

  TypeKind kind = TypeKind::kBoolean;
  uint32_t precision = 0;  // As in SqlType.java.
  uint32_t scale = 0;
};

}  // namespace tacit
