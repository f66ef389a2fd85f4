#include <algorithm>
#include <cctype>
#include <numeric>

#include "expressions/characters.h"
#include "expressions/expression_test.h"

namespace tacit {
namespace {

class TextFunctionsTest : public ExpressionTest {
 protected:
  // The first argument is often long, and the others short enough to be found in it.
  void CheckFunction(const char* name, const Types& types, const Type& result,
                     const Reference& reference) {
    SCOPED_TRACE(name);
    Rows rows = RandomRows(types, 2);
    for (Cells& row : rows) {
      row[0] = RandomCell(random, types[0], 12);
      for (size_t i = 1; i < types.size(); ++i) {
        if (types[i] == kInteger && random() % 8 != 0) row[i] = static_cast<int>(random() % 9) - 4;
      }
    }
    CheckCall(OperatorNamed(name).value(), types, result, rows, reference);
  }

  void CheckNamed(const char* name, const Types& types, const Type& result, const Rows& examples) {
    CheckExamples(OperatorNamed(name).value(), types, result, examples);
  }
};
TACIT_ON_EVERY_SETUP(TextFunctionsTest);

template <typename Iterator>
std::string Joined(const Iterator& first, const Iterator& last) {
  return std::accumulate(first, last, std::string());
}

std::vector<std::string> Fields(const std::string& text, const std::string& delimiter) {
  std::vector<std::string> fields;
  size_t first = 0;
  for (size_t end = 0; !delimiter.empty() && (end = text.find(delimiter, first)) != text.npos;) {
    fields.push_back(text.substr(first, end - first));
    first = end + delimiter.size();
  }
  fields.push_back(text.substr(first));
  return fields;
}

TEST_P(TextFunctionsTest, TrimmingStopsAtTheFirstOtherCharacter) {
  for (const Types& types : {Types{kText}, Types{kText, kText}}) {
    const auto trim = [](const Cells& row, bool left) {
      const Characters text = CharactersOf(row[0].text());
      const auto stays = [&](const std::string& character) {
        return (row.size() == 1 ? " " : row[1].text()).find(character) == std::string::npos;
      };
      return left ? Joined(std::find_if(text.begin(), text.end(), stays), text.end())
                  : Joined(text.begin(), std::find_if(text.rbegin(), text.rend(), stays).base());
    };
    CheckFunction("LTRIM", types, kText, [&](const Cells& row) { return trim(row, true); });
    CheckFunction("RTRIM", types, kText, [&](const Cells& row) { return trim(row, false); });
  }
}

TEST_P(TextFunctionsTest, CharactersMoveAndChangeWhole) {
  CheckFunction("REVERSE", {kText}, kText, [](const Cells& row) {
    const Characters text = CharactersOf(row[0].text());
    return Joined(text.rbegin(), text.rend());
  });
  CheckFunction("TRANSLATE", {kText, kText, kText}, kText, [](const Cells& row) {
    const Characters from = CharactersOf(row[1].text());
    Characters to = CharactersOf(row[2].text());
    to.resize(from.size());
    std::string result;
    for (const std::string& character : CharactersOf(row[0].text())) {
      const auto found = std::find(from.begin(), from.end(), character);
      result += found == from.end() ? character : to[found - from.begin()];
    }
    return result;
  });
  CheckFunction("INITCAP", {kText}, kText, [](const Cells& row) {
    std::string text = row[0].text();
    bool in_word = false;
    for (char& byte : text) {
      const auto code = static_cast<unsigned char>(byte);
      byte = static_cast<char>(in_word ? std::tolower(code) : std::toupper(code));
      in_word = std::isalnum(code) != 0;
    }
    return text;
  });
}

TEST_P(TextFunctionsTest, OccurrencesAreFoundFromTheLeftWithoutOverlap) {
  CheckFunction("STRPOS", {kText, kText}, kInteger, [](const Cells& row) {
    const size_t byte = row[0].text().find(row[1].text());
    return byte == std::string::npos ? 0
                                     : Int{1} + CharactersOf(row[0].text().substr(0, byte)).size();
  });
  CheckFunction("SPLIT_PART", {kText, kText, kInteger}, kText, [](const Cells& row) -> Cell {
    if (row[2].number() == 0) return Fault::kFieldPosition;
    const std::vector<std::string> fields = Fields(row[0].text(), row[1].text());
    const Int count = fields.size();
    const Int index = row[2].number() + (row[2].number() < 0 ? count : -1);
    return index < 0 || index >= count ? "" : fields[static_cast<size_t>(index)];
  });
  Rows rows = RandomRows({kText, kText, kText}, 2);
  for (Cells& row : rows)
    row = {RandomCell(random, kText, 6), row[1], row[2], std::string(64, ' ')};
  CheckCall(OperatorNamed("BOUNDED_REPLACE").value(), Types(4, kText), kText, rows,
            [](const Cells& row) {
              const std::vector<std::string> fields = Fields(row[0].text(), row[1].text());
              std::string result = fields[0];
              for (size_t i = 1; i < fields.size(); ++i) result += row[2].text() + fields[i];
              return result;
            });
}

TEST_P(TextFunctionsTest, AResultThatOutgrowsItsRoomIsAFault) {
  const std::string room(32, ' ');
  CheckNamed("BOUNDED_REPLACE", Types(4, kText), kText,
             {{"aaaa", "a", "wxyz", room, "wxyzwxyzwxyzwxyz"},
              {"aaaa", "a", "vwxyz", room, Fault::kTextLimit}});
  CheckNamed("REPLACE_AGAIN", Types(4, kText), kText,
             {{"aa", "a", "yz", room, "yzyz"}, {"aa", "a", "xyz", room, Fault::kTextLimit}});
  CheckNamed("BOUNDED_REPEAT", {kText, kInteger, kText}, kText,
             {{"añb", 4, room, "añbañbañbañb"},
              {"a", 3, room, "aaa"},
              {"a", -3, room, ""},
              {"", 1 << 30, room, ""},
              {"a", 8, room, Fault::kTextLimit}});
}

TEST_P(TextFunctionsTest, CodesAndCharactersCorrespond) {
  Rows pairs = {{"\x7f", 0x7f},          {"\u0080", 0x80},   {"\u07ff", 0x7ff},
                {"\u0800", 0x800},       {"\uffff", 0xffff}, {"\U00010000", 0x10000},
                {"\U0010ffff", 0x10ffff}};
  CheckNamed("ASCII", {kText}, kInteger, pairs);
  CheckNamed("ASCII", {kText}, kInteger, {{"", 0}, {"añb", 'a' + 0}, {"ñab", 0xf1}});
  for (Cells& pair : pairs) std::swap(pair[0], pair[1]);
  pairs.insert(pairs.end(), {{0, Fault::kCharacterCode},
                             {0xdfff, Fault::kCharacterCode},
                             {0x110000, Fault::kCharacterCode},
                             {-1, Fault::kNegativeCode}});
  CheckNamed("CHR", {kInteger}, kText, pairs);
  CheckNamed("OCTET_LENGTH", {Char(3)}, kInteger, {{"ñ", 4}, {"", 3}, {Cell(), Cell()}});
}

TEST_P(TextFunctionsTest, JoiningSkipsNulls) {
  CheckNamed("CONCAT_WS", {kText, kText, Char(2), kText}, kText,
             {{", ", "a", "b", "", "a, b , "},
              {"-", Cell(), "bc", "d", "bc-d"},
              {"-", "a", Cell(), Cell(), "a"},
              {Cell(), "a", Cell(), "d", "ad"}});
}

}  // namespace
}  // namespace tacit
