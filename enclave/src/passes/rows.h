// Between planes and rows whose words lie side by side, a few rows at a time.
// Leaks: the numbers of rows and planes. Cost: O(n).
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "memory/plane.h"

namespace tacit {

// There is one plane at least.
class RowReader {
 public:
  explicit RowReader(Planes planes, size_t first_row = 0);

  // The row's words, which the caller may change. They last until the next call.
  Word* Next();

 private:
  const Planes planes_;
  size_t next_row_;
  std::vector<Word> batch_;  // Plane by plane.
  size_t batch_rows_ = 0;
  size_t used_ = 0;
  std::vector<Word> row_;
};

class RowWriter {
 public:
  RowWriter(PagePool& pool, size_t planes, size_t rows);

  // The planes are whole once every row has been added.
  void Add(const Word* row);
  const Planes& planes() const { return planes_; }
  Planes TakePlanes() { return std::move(planes_); }

 private:
  Planes planes_;
  const size_t batch_rows_;
  std::vector<Word> batch_;
  size_t written_ = 0;
  size_t waiting_ = 0;
};

}  // namespace tacit
