// The numbers by which released versions have stored a schema. These lists may only grow at their
// ends.
#include <gtest/gtest.h>

#include <initializer_list>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "expressions/expr.h"
#include "expressions/family.h"
#include "storage/rules.h"
#include "storage/table_options.h"

namespace tacit {
namespace {

template <typename Enum>
void ExpectFromZero(std::initializer_list<Enum> values) {
  int number = 0;
  for (const Enum value : values) EXPECT_EQ(static_cast<int>(value), number++);
}

TEST(StoredNumbers, EveryOperatorKeepsItsOwn) {
  const std::vector<std::pair<int, std::string>> runs = {
      {0,
       "AND OR NOT IS_NULL EQUAL NOT_EQUAL LESS LESS_OR_EQUAL GREATER GREATER_OR_EQUAL "
       "NOT_DISTINCT ADD SUBTRACT MULTIPLY DIVIDE MODULO NEGATE ABS CAST ASSIGN CASE "
       "COALESCE SINGLE_VALUE LIKE CONCAT SUBSTRING CHAR_LENGTH UPPER LOWER YEAR QUARTER "
       "MONTH DAY DAY_OF_WEEK DAY_OF_YEAR HOUR MINUTE MICROSECOND NEXTVAL SETVAL DEFAULT "
       "CURRVAL"},
      {256, "RAISE RANDOM"},
      {320,
       "WEEK ISO_YEAR MAKE_DATE MAKE_INTERVAL INTERVAL_MONTHS INTERVAL_DAYS "
       "INTERVAL_MICROS ADD_INTERVAL AGE JUSTIFY_DAYS JUSTIFY_HOURS JUSTIFY_INTERVAL "
       "TRUNCATE_TIME ZONED_CAST HEX_DIGITS HEX_BYTES RANDOM_UUID"},
      {384, "INITCAP REVERSE TRANSLATE LTRIM RTRIM OCTET_LENGTH ASCII CHR CONCAT_WS"},
      {448, "STRPOS SPLIT_PART BOUNDED_REPLACE BOUNDED_REPEAT REPLACE_AGAIN"},
      {512, "GCD ROUND TRUNC BIT_AND BIT_OR BIT_XOR SHIFT_LEFT SHIFT_RIGHT"},
      {576, "SQRT CBRT EXP LN LOG POWER SIN COS TAN ASIN ACOS ATAN ATAN2 PI"}};
  for (auto [number, names] : runs) {
    std::istringstream words(names);
    for (std::string name; words >> name;) {
      EXPECT_EQ(OperatorNamed(name), static_cast<Operator>(number++)) << name;
    }
  }
}

TEST(StoredNumbers, NoFamilyRunsIntoTheNext) {
  using namespace expressions;
  for (const auto family : {ControlFunctions, DatetimeFunctions, CharacterFunctions,
                            SearchFunctions, ExactFunctions, RealFunctions}) {
    EXPECT_LE(family().size(), 64U);
  }
}

TEST(StoredNumbers, EveryChoiceKeepsItsOwn) {
  ExpectFromZero({TypeKind::kBoolean, TypeKind::kSmallint, TypeKind::kInteger, TypeKind::kBigint,
                  TypeKind::kDecimal, TypeKind::kReal, TypeKind::kDouble, TypeKind::kChar,
                  TypeKind::kVarchar, TypeKind::kText, TypeKind::kDate, TypeKind::kTimestamp,
                  TypeKind::kTime, TypeKind::kTimestamptz, TypeKind::kInterval, TypeKind::kUuid,
                  TypeKind::kBytea, TypeKind::kClock});
  ExpectFromZero({Expr::Kind::kColumn, Expr::Kind::kParameter, Expr::Kind::kNull,
                  Expr::Kind::kConstant, Expr::Kind::kCall});
  ExpectFromZero({Storage::kAuto, Storage::kLinear, Storage::kIndexed});
  ExpectFromZero({Protection::kOblivious, Protection::kEncrypted});
  ExpectFromZero({Action::kNoAction, Action::kRestrict, Action::kCascade, Action::kSetNull,
                  Action::kSetDefault});
  ExpectFromZero({Generated::kNo, Generated::kByDefault, Generated::kAlways, Generated::kStored});
}

}  // namespace
}  // namespace tacit
