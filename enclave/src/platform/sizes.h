// Arithmetic on public sizes.
#pragma once

#include <cstddef>

namespace tacit {

constexpr size_t DivideUp(size_t value, size_t unit) { return (value + unit - 1) / unit; }

constexpr size_t RoundUp(size_t value, size_t unit) { return DivideUp(value, unit) * unit; }

constexpr size_t Log2Up(size_t value) {
  size_t bits = 0;
  while ((size_t{1} << bits) < value) ++bits;
  return bits;
}

constexpr size_t PowerOfTwoUp(size_t value) { return size_t{1} << Log2Up(value); }

}  // namespace tacit
