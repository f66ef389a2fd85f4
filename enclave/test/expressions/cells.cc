#include "expressions/cells.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstring>

namespace tacit {
namespace {

using Unsigned = unsigned __int128;

template <typename To, typename From>
To BitCast(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

Int StoredInteger(const Type& type, const Cell& cell) {
  if (!type.is_float()) return cell.number();
  const double magnitude = std::isnan(cell.real()) ? NAN : std::fabs(cell.real());
  const Int bits =
      type == kReal ? BitCast<int32_t>(static_cast<float>(magnitude)) : BitCast<int64_t>(magnitude);
  return cell.real() < 0 ? -bits : bits;
}

std::vector<Word> Encode(const Type& type, const Cell& cell, size_t count) {
  std::vector<Word> words(count);
  if (type.is_text()) {
    for (size_t i = 0; i < cell.text().size(); ++i) {
      words[i / 4] |= Word{static_cast<uint8_t>(cell.text()[i])} << (24 - i % 4 * 8);
    }
    return words;
  }
  for (size_t i = 0; i < count; ++i) {
    words[i] = static_cast<Word>(StoredInteger(type, cell) >> (count - 1 - i) * 32);
  }
  return words;
}

Cell Decode(const Type& type, const std::vector<Word>& words) {
  if (type.is_text()) {
    std::string text;
    for (size_t i = 0; i < words.size() * 4; ++i)
      text += static_cast<char>(words[i / 4] >> (24 - i % 4 * 8));
    return text.substr(0, text.find_last_not_of('\0') + 1);
  }
  Unsigned bits = words[0] < kTopBit ? 0 : ~Unsigned{0};
  for (const Word word : words) bits = bits << 32 | word;
  const auto number = static_cast<Int>(bits);
  if (!type.is_float()) return number;
  const Unsigned unsigned_bits = number < 0 ? -bits : bits;
  const double magnitude = type == kReal ? BitCast<float>(static_cast<Word>(unsigned_bits))
                                         : BitCast<double>(static_cast<uint64_t>(unsigned_bits));
  const double real = number < 0 ? -magnitude : magnitude;
  if (StoredInteger(type, real) != number) return "a float that is not canonical";
  return real;
}

Int RandomInteger(Random& random, const Type& type) {
  const auto [least, greatest] = RangeOf(type);
  const Unsigned any = Unsigned{random()} << 64 | random();
  const Int nudge = static_cast<Int>(random() % 3) - 1;
  const Int sign = random() % 2 == 0 ? 1 : -1;
  const size_t digits = DigitsOf(greatest).size();
  const Int choices[] = {
      sign * greatest + nudge,
      static_cast<Int>(random() % 21) - 10,
      sign * PowerOfTen(random() % digits) * (random() % 2 == 0 ? 1 : 5) + nudge,
      sign * (Int{1} << random() % (digits * 10 / 3 + 1)) + nudge,
      sign * static_cast<Int>(any % PowerOfTen(1 + random() % digits)),
      static_cast<Int>(least + any % (static_cast<Unsigned>(greatest) - least + 1)),
  };
  return std::clamp(choices[random() % std::size(choices)], least, greatest);
}

double RandomFloat(Random& random, const Type& type) {
  constexpr double kEdges[] = {
      0,      1,      NAN,    INFINITY, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, FLT_MAX, FLT_TRUE_MIN,
      0x1p15, 0x1p31, 0x1p63, 1e38};
  const double choices[] = {
      kEdges[random() % std::size(kEdges)],
      BitCast<double>(random()),
      static_cast<double>(random() % 1000) / 8,
      static_cast<double>(random() % 100'000) / 1000,
      static_cast<double>(random() >> random() % 64) / 2,
      std::ldexp(static_cast<double>(random()), static_cast<int>(random() % 280) - 210),
  };
  const double real = choices[random() % std::size(choices)] * (random() % 2 == 0 ? 1 : -1);
  return type == kReal ? static_cast<float>(real) : real;
}

std::string RandomText(Random& random, const Type& type, size_t most) {
  constexpr const char* kCharacters[] = {"a", "a", "b", " ", " ",  "z", "A", "Z",      "@", "[",
                                         "`", "{", "%", "_", "\\", "á", "â", "\u00a0", "€", "😀"};
  if (type != kText) most = std::min<size_t>(most, type.precision);
  const size_t alphabet = random() % 2 == 0 ? 4 : std::size(kCharacters);
  std::string text;
  for (size_t left = random() % (most + 1); left > 0; --left)
    text += kCharacters[random() % alphabet];
  return type.kind == TypeKind::kChar ? text.substr(0, text.find_last_not_of(' ') + 1) : text;
}

}  // namespace

Int PowerOfTen(size_t exponent) { return exponent == 0 ? 1 : 10 * PowerOfTen(exponent - 1); }

std::string DigitsOf(Int number) {
  std::string digits;
  for (Int left = number; left != 0 || digits.empty(); left /= 10) {
    digits.insert(0, std::to_string(std::abs(static_cast<int>(left % 10))));
  }
  return number < 0 ? "-" + digits : digits;
}

std::string Show(const Cell& cell) {
  if (cell.is_null()) return "NULL";
  if (cell.is_fault())
    return "fault " + std::to_string(static_cast<int>(std::get<Fault>(cell.held)));
  if (std::holds_alternative<Int>(cell.held)) return DigitsOf(cell.number());
  if (std::holds_alternative<std::string>(cell.held)) return "'" + cell.text() + "'";
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.17e", cell.real() + 0.0);
  return std::isnan(cell.real()) ? "NaN" : digits;
}

std::string Show(const Type& type) {
  return "type " + std::to_string(static_cast<int>(type.kind)) + "(" +
         std::to_string(type.precision) + "," + std::to_string(type.scale) + ")";
}

std::pair<Int, Int> RangeOf(const Type& type) {
  if (type == kBoolean) return {0, 1};
  if (type == kSmallint) return {INT16_MIN, INT16_MAX};
  if (type == kInteger) return {INT32_MIN, INT32_MAX};
  if (type == kBigint) return {INT64_MIN, INT64_MAX};
  if (type == kDate) return {kFirstDate, kLastDate};
  if (type == kTimestamp)
    return {kFirstDate * kDayMicroseconds, (kLastDate + 1) * kDayMicroseconds - 1};
  return {1 - PowerOfTen(type.precision), PowerOfTen(type.precision) - 1};
}

Cell RandomCell(Random& random, const Type& type, size_t characters) {
  if (type.is_text()) return RandomText(random, type, characters);
  return type.is_float() ? Cell(RandomFloat(random, type)) : Cell(RandomInteger(random, type));
}

Column SecretColumn(TestMachine& machine, Random& random, const Type& type, const Cells& cells,
                    const std::vector<bool>& live) {
  size_t count = std::max<size_t>(1, type.words());
  for (const Cell& cell : cells) {
    if (type.is_text() && !cell.is_null()) count = std::max(count, DivideUp(cell.text().size(), 4));
  }
  std::vector<std::vector<Word>> planes(count);
  std::vector<Word> nulls;
  for (size_t row = 0; row < cells.size(); ++row) {
    nulls.push_back(cells[row].is_null() ? kAllOnes : 0);
    std::vector<Word> words(count);
    if (live[row] && !cells[row].is_null()) {
      words = Encode(type, cells[row], count);
    } else if (random() % 4 != 0) {
      for (Word& word : words) word = static_cast<Word>(random());
    }
    for (size_t i = 0; i < count; ++i) planes[i].push_back(words[i]);
  }
  Column column{type, {}, {}};
  for (const std::vector<Word>& plane : planes) column.words.push_back(machine.SecretPlane(plane));
  if (std::count(nulls.begin(), nulls.end(), kAllOnes) > 0)
    column.nulls = machine.SecretPlane(nulls);
  return column;
}

Cells CellsOf(const Column& column) {
  std::vector<std::vector<Word>> rows(column.words[0].rows());
  for (const Plane& plane : column.words) {
    const std::vector<Word> words = WordsOf(plane);
    for (size_t row = 0; row < rows.size(); ++row) rows[row].push_back(words[row]);
  }
  const std::vector<Word> nulls =
      column.nullable() ? WordsOf(column.nulls) : std::vector<Word>(rows.size());
  Cells cells;
  for (size_t row = 0; row < rows.size(); ++row) {
    cells.push_back(nulls[row] == kAllOnes ? Cell() : Decode(column.type, rows[row]));
  }
  return cells;
}

}  // namespace tacit
