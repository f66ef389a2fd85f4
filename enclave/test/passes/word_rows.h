// Planes as rows of words, which plain reference code can work on.
#pragma once

#include <vector>

#include "support/seeded.h"

namespace tacit {

using WordRow = std::vector<Word>;
using WordRows = std::vector<WordRow>;

inline WordRows RandomRows(Seeded& random, size_t rows, size_t planes) {
  WordRows result(rows);
  for (WordRow& row : result) row = random.Words(planes);
  return result;
}

inline Planes ToPlanes(TestMachine& test, const WordRows& rows, size_t planes) {
  Planes result;
  for (size_t plane = 0; plane < planes; ++plane) {
    std::vector<Word> words;
    words.reserve(rows.size());
    for (const WordRow& row : rows) words.push_back(row[plane]);
    result.push_back(test.SecretPlane(words));
  }
  return result;
}

inline WordRows ToRows(const Planes& planes) {
  WordRows rows(planes[0].rows(), WordRow(planes.size()));
  for (size_t plane = 0; plane < planes.size(); ++plane) {
    const std::vector<Word> words = WordsOf(planes[plane]);
    for (size_t row = 0; row < rows.size(); ++row) rows[row][plane] = words[row];
  }
  return rows;
}

}  // namespace tacit
