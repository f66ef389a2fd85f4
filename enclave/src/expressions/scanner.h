// Reads short text from the left, in all rows at once. What a row takes is shifted out of its text,
// so the next byte is always in the same place.
#pragma once

#include <cstddef>

#include "expressions/value.h"

namespace tacit::expressions {

struct ScannedDigits {
  Wire none() const { return Equal(count, 0); }

  Number value;
  Number count;
};

// Spaces around the text are ignored, and letters are read in lower case. Only spaces may come
// after the first kMaxScannedBytes.
class Scanner {
 public:
  explicit Scanner(const Wires& text);

  // Takes the character in those of the `rows` where it is next, and returns their mask.
  Wire Take(char character, Wire rows);
  Wire Take(char character) { return Take(character, text_[0].circuit->ones()); }
  // Takes any sign. Returns the mask of the minus signs.
  Wire TakeSign(Wire rows);
  // Takes up to `most` digits, and appends them to those of `before`.
  ScannedDigits TakeDigits(size_t most, const Number& before);
  ScannedDigits TakeDigits(size_t most);
  Wire TakeFourBytes();
  // Takes all up to the next space.
  Wires TakeWord();

  Wire AtDigit() const;

  // The text is malformed in the other rows.
  void Require(Wire rows) { well_formed_ = well_formed_ & rows; }
  // Raises the fault where the text was malformed, or has more.
  void Finish(const Branch& branch, Fault fault);

  size_t bytes() const { return text_.size() * sizeof(Word); }

 private:
  Wire Byte(size_t index) const;
  // Takes bytes for as long as they are spaces, or else for as long as they are not.
  Number TakeRun(bool of_spaces);

  Wires text_;
  Wire well_formed_;
};

}  // namespace tacit::expressions
