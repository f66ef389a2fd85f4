// All that a window needs of the rows around each row. The rest of its work is row by row, so it
// can run on one partition of a relation as well as on the whole. Leaks: the slots, the widths and
// the kinds of route.
#pragma once

#include <cstddef>
#include <vector>

#include "operators/places.h"
#include "passes/scans.h"

namespace tacit {

// Where a row's sought value goes among the keys that equal it.
enum class Side { kBefore, kAfter };

// Every plane has a word for each of the rows at hand. Row numbers count through the whole
// relation.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  virtual size_t all_slots() const = 0;
  virtual const Plane& numbers() const = 0;

  // The neighbours with the same words, which must all be together.
  virtual Span RunsOf(const Planes& keys) = 0;
  // As in places.h and scans.h.
  virtual Planes Fetch(const Places& places, const Planes& planes) = 0;
  virtual std::vector<Planes> Scan(const Plane& heads, const std::vector<Foldable>& values) = 0;
  // As FoldSliding in span_folds.h.
  virtual std::vector<Planes> Slide(const Span& span, const std::vector<Foldable>& values) = 0;
  // The columns are a group's number, a key and a sought value. Gives each row the number of rows
  // whose group and key come before its group and sought value.
  virtual Plane CountKeys(const Relation& rows, SortKey direction, Side side) = 0;
};

// Of a relation that is all at hand.
class WholeSurroundings final : public Surroundings {
 public:
  WholeSurroundings(Context& context, size_t slots);

  size_t all_slots() const override { return numbers_.rows(); }
  const Plane& numbers() const override { return numbers_; }

  // Cost: O(n).
  Span RunsOf(const Planes& keys) override;
  Planes Fetch(const Places& places, const Planes& planes) override;
  std::vector<Planes> Scan(const Plane& heads, const std::vector<Foldable>& values) override;
  std::vector<Planes> Slide(const Span& span, const std::vector<Foldable>& values) override;
  // Cost: two sorts.
  Plane CountKeys(const Relation& rows, SortKey direction, Side side) override;

 private:
  Context& context_;
  const Plane numbers_;
};

// The mask of the rows that begin a run of the same words.
Plane HeadsOfRuns(Context& context, const Planes& keys);

// What CountKeys sorts: a slot for each key, and then one for each sought value. They have a group,
// a value and a tag. A sought value's tag is its row's number, and no key's is.
Relation KeysAndSought(Context& context, const Relation& rows, const Plane& numbers,
                       size_t all_slots, Side side);
std::vector<SortKey> OrderOfSearch(SortKey direction);
Plane AreKeys(Context& context, const Plane& tags, size_t all_slots);

}  // namespace tacit
