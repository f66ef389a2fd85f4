#include <algorithm>
#include <cctype>

#include "expressions/characters.h"
#include "expressions/expression_test.h"

namespace tacit {
namespace {

class TextTest : public ExpressionTest {};
TACIT_ON_EVERY_SETUP(TextTest);

constexpr size_t kLengths[] = {1, 7, 50};

// Numbered from 1, and not including `end`.
std::string Between(const std::string& text, Int first, Int end) {
  std::string part;
  Int position = 1;
  for (const std::string& character : CharactersOf(text)) {
    if (position >= first && position < end) part += character;
    ++position;
  }
  return part;
}

std::string Trimmed(const std::string& text) {
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

Cell Like(const std::string& text, const std::string& pattern) {
  const Characters characters = CharactersOf(text);
  // Whether the pattern so far matches each number of characters.
  std::vector<bool> matches(characters.size() + 1);
  matches[0] = true;
  bool escaped = false;
  for (const std::string& token : CharactersOf(pattern)) {
    const bool special = !std::exchange(escaped, false);
    if (special && token == "\\") {
      escaped = true;
    } else if (special && token == "%") {
      std::fill(std::find(matches.begin(), matches.end(), true), matches.end(), true);
    } else {
      for (size_t i = characters.size(); i > 0; --i) {
        matches[i] = matches[i - 1] && ((special && token == "_") || token == characters[i - 1]);
      }
      matches[0] = false;
    }
  }
  return escaped ? Cell(Fault::kTrailingEscape) : Cell(static_cast<bool>(matches.back()));
}

// One that matches the text, or nearly.
std::string PatternFor(Random& random, const std::string& text) {
  const Characters characters = CharactersOf(text);
  const size_t miss = random() % (3 * characters.size() + 1);
  std::string pattern;
  for (size_t i = 0; i < characters.size(); ++i) {
    const std::string literal =
        (characters[i].find_first_of("%_\\") == 0 ? "\\" : "") + characters[i];
    const std::string choices[] = {literal, literal, literal,        literal,
                                   "_",     "%",     "%%" + literal, "\\" + characters[i]};
    pattern += i == miss ? "b" : choices[random() % std::size(choices)];
  }
  return pattern;
}

TEST_P(TextTest, LengthsCountCharacters) {
  for (const size_t length : kLengths) {
    CheckCall(
        Operator::kCharLength, {kText}, kInteger, RandomRows({kText}, length),
        [](const Cells& row) { return static_cast<Int>(CharactersOf(row[0].text()).size()); });
  }
}

TEST_P(TextTest, OnlyAsciiLettersChangeCase) {
  for (const Operator op : {Operator::kUpper, Operator::kLower}) {
    CheckCall(op, {kText}, kText, [&](const Cells& row) {
      std::string text = row[0].text();
      for (char& byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        byte = static_cast<char>(op == Operator::kUpper ? std::toupper(code) : std::tolower(code));
      }
      return text;
    });
  }
}

TEST_P(TextTest, ConcatJoinsTextsOfAnyWidths) {
  for (const size_t length : kLengths) {
    const Types types = {kText, Char(3), Varchar(20)};
    CheckCall(Operator::kConcat, types, kText, RandomRows(types, length),
              [](const Cells& row) { return row[0].text() + row[1].text() + row[2].text(); });
  }
}

TEST_P(TextTest, SubstringCountsCharactersFromAnyStart) {
  for (const size_t length : kLengths) {
    for (const Types& types : {Types{kText, kInteger}, Types{kText, kInteger, kInteger}}) {
      Rows rows = RandomRows(types, length);
      for (size_t i = 0; i < rows.size(); i += 2) {
        rows[i][1] = static_cast<Int>(random() % (length + 4)) - 2;
        rows[i].back() = static_cast<Int>(random() % (length + 1));
      }
      CheckCall(Operator::kSubstring, types, kText, rows, [](const Cells& row) -> Cell {
        const Int count = row.size() == 3 ? row[2].number() : INT64_MAX;
        if (count < 0) return Fault::kNegativeSubstring;
        return Between(row[0].text(), row[1].number(), row[1].number() + count);
      });
    }
  }
}

TEST_P(TextTest, CastsCutTextButAssignmentsCutOnlySpaces) {
  for (const Type& from : {kText, Char(6), Varchar(6)}) {
    for (const Type& to : {Char(1), Char(4), Char(40), Varchar(4), Varchar(6)}) {
      const auto cast = [&](const Cells& row) {
        const std::string cut = Between(row[0].text(), 1, to.precision + 1);
        return to.kind == TypeKind::kChar ? Trimmed(cut) : cut;
      };
      CheckCall(Operator::kCast, {from}, to, cast);
      CheckCall(Operator::kAssign, {from}, to, [&](const Cells& row) {
        return Trimmed(cast(row)) == Trimmed(row[0].text()) ? Cell(cast(row)) : Fault::kTextTooLong;
      });
    }
  }
}

TEST_P(TextTest, LikeMatchesRandomPatterns) {
  for (size_t trial = 0; trial < Trials(10); ++trial) {
    CheckCall(Operator::kLike, {kText, kText}, kBoolean, RandomRows({kText, kText}, 3),
              [](const Cells& row) { return Like(row[0].text(), row[1].text()); });
  }
}

TEST_P(TextTest, LikeMatchesLongPatternsAndThePaddingOfChar) {
  for (const Type& type : {Varchar(8), Varchar(90), Char(5), Char(37)}) {
    const auto padded = [&](const std::string& text) {
      return type.kind == TypeKind::kChar
                 ? text + std::string(type.precision - CharactersOf(text).size(), ' ')
                 : text;
    };
    Rows rows = RandomRows({type}, type.precision);
    for (Cells& row : rows)
      row.emplace_back(PatternFor(random, row[0].is_null() ? "" : padded(row[0].text())));
    CheckCall(Operator::kLike, {type, kText}, kBoolean, rows,
              [&](const Cells& row) { return Like(padded(row[0].text()), row[1].text()); });
  }
}

TEST_P(TextTest, LikeMatchesManyTextsWithOnePattern) {
  for (size_t trial = 0; trial < Trials(30); ++trial) {
    const std::string text = "ab" + RandomCell(random, kText, 60).text();
    const std::string pattern = PatternFor(random, text);
    // Each text is the first but for one bit, which keeps it UTF-8.
    Rows rows(40, {text, pattern});
    for (size_t i = 1; i < rows.size(); ++i) {
      std::string changed = text;
      char& byte = changed[random() % text.size()];
      if (byte != ' ' && (byte & 0xc0) != 0xc0) byte = static_cast<char>(byte ^ 1 << random() % 6);
      rows[i][0] = changed;
    }
    CheckCall(Operator::kLike, {kText, kText}, kBoolean, rows,
              [](const Cells& row) { return Like(row[0].text(), row[1].text()); });
  }
}

TEST_P(TextTest, LikeFillsEveryBitOfItsState) {
  for (const size_t length : {31, 32, 33, 64}) {
    const std::string text(length, 'a');
    CheckExamples(Operator::kLike, {kText, kText}, kBoolean,
                  {{text, text, true},
                   {text + "a", text, false},
                   {text.substr(1), text, false},
                   {text, std::string(length, '_'), true},
                   {"b" + text, "%" + text.substr(1), true}});
  }
}

// All the planes of a chunk must fit the budget at once, so a small budget gets narrower text.
TEST_P(TextTest, TheWidestTextWorks) {
  const size_t half = Trials(GetParam().spills ? 4096 : kMaxTextBytes / 2);
  const std::string left = std::string(half - 2, 'a') + "é";
  const std::string right = std::string(half - 1, 'b') + "c";
  CheckExamples(Operator::kConcat, {kText, kText}, kText,
                {{left, right, left + right}, {"", right, right}});
  CheckExamples(Operator::kSubstring, {kText, kInteger, kInteger}, kText,
                {{left + right, static_cast<Int>(half - 2), 3, "aéb"}});
  CheckExamples(Operator::kLike, {kText, kText}, kBoolean,
                {{left + right, "%a_b%c", true}, {left + right, "%ab%", false}});
}

}  // namespace
}  // namespace tacit
