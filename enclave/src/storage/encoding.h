// Which of EncDBDB's nine dictionaries a column has, if any. It is public.
#pragma once

#include <cstdint>

namespace tacit {

struct Encoding {
  static constexpr uint32_t kKinds = 9;

  explicit operator bool() const { return kind != 0; }
  bool operator==(const Encoding& other) const {
    return kind == other.kind && largest_bucket == other.largest_bucket;
  }

  bool rotated() const { return kind % 3 == 2; }
  bool unsorted() const { return kind != 0 && kind % 3 == 0; }
  // Whether a value may have several entries, and whether every row has its own.
  bool splits_values() const { return kind >= 4; }
  bool hides_frequency() const { return kind >= 7; }
  bool hides_anything() const { return kind >= 2; }

  // Whether it shows nothing that the other hides. Neither may be none.
  bool HidesAllOf(const Encoding& other) const {
    const auto order = [](uint32_t of) { return (of - 1) % 3; };
    const auto frequency = [](uint32_t of) { return (of - 1) / 3; };
    return order(kind) >= order(other.kind) &&
           (frequency(kind) > frequency(other.kind) ||
            (frequency(kind) == frequency(other.kind) && largest_bucket <= other.largest_bucket));
  }

  uint32_t kind = 0;  // 1 for ED1, and so on.
  // The most rows that share an entry of a smoothed dictionary.
  uint32_t largest_bucket = 0;
};

}  // namespace tacit
