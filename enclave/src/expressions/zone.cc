#include "expressions/zone.h"

#include <algorithm>
#include <vector>

#include "expressions/calendar.h"

namespace tacit::expressions {
namespace {

constexpr size_t kWeekdays = 7;
constexpr size_t kRulesFromWord = 4;
constexpr size_t kFirstRuleWord = 6;
constexpr size_t kRuleWords = kWeekdays + 1;
constexpr size_t kFirstChangeWord = kFirstRuleWord + 2 * kRuleWords;
constexpr size_t kOffsetBits = 18;
constexpr size_t kSecondBits = 41;
constexpr int64_t kSecondsPerDay = kMicrosecondsPerDay / kMicrosecondsPerSecond;
constexpr Type kLocal{TypeKind::kTimestamp};
constexpr Type kInstant{TypeKind::kTimestamptz};

Wires PairAt(const Value& clock, size_t word) { return {clock.words[word], clock.words[word + 1]}; }

// Rounds down.
Number SecondsOf(const Number& microseconds) {
  constexpr int64_t kBias = int64_t{1} << 36;
  return (microseconds + kBias * kMicrosecondsPerSecond).Unsigned(59) / kMicrosecondsPerSecond -
         kBias;
}

// A binary search that keeps one half of the list by selecting it, word by word.
Number ListedOffset(const Value& clock, const Number& second) {
  constexpr Word kOffsetMask = (Word{1} << kOffsetBits) - 1;
  const Wires sought = ((second << kOffsetBits) + kOffsetMask).Words(2);
  std::vector<Wires> changes;
  for (size_t word = kFirstChangeWord; word < kClockWords; word += 2) {
    changes.push_back(PairAt(clock, word));
  }
  while (changes.size() > 1) {
    const size_t half = (changes.size() + 1) / 2;
    const Wire earlier = Less(sought, changes[half], true);
    for (size_t i = 0; i < half; ++i) {
      changes[i] = Select(earlier, changes[i], changes[std::min(half + i, changes.size() - 1)]);
    }
    changes.resize(half);
  }
  return Number::OfWords({changes[0][1] & kOffsetMask}, kOffsetBits, false) - (kOffsetMask + 1) / 2;
}

Number YearlyOffset(const Value& clock, const Number& microseconds, const Number& second) {
  const Number march = LastFirstOfMarch(NumberValue(kLocal, microseconds));
  const Wire weekday =
      DatetimeField(Operator::kDayOfWeek, NumberValue({TypeKind::kDate}, march)).Limb(0);
  const Wires in_year = (second - march * kSecondsPerDay).Words(1);
  const auto has_passed = [&](size_t rule) {
    Wire start = clock.words[rule];
    for (Word day = 1; day < kWeekdays; ++day) {
      start = Select(Equal(weekday, day), clock.words[rule + day], start);
    }
    return ~Less(in_year, {start}, true);
  };
  const size_t later = kFirstRuleWord + kRuleWords;
  return Number::OfWords(
      {Select(has_passed(kFirstRuleWord) & ~has_passed(later),
              clock.words[kFirstRuleWord + kWeekdays], clock.words[later + kWeekdays])},
      kOffsetBits, true);
}

Number Offset(const Value& clock, const Number& microseconds) {
  const Number second = SecondsOf(microseconds);
  return Select(Less(Number::OfWords(PairAt(clock, kRulesFromWord), kSecondBits, true), second),
                YearlyOffset(clock, microseconds, second), ListedOffset(clock, second));
}

}  // namespace

Value TimeOn(const Value& clock, bool zoned) {
  const Type type = zoned ? kInstant : kLocal;
  return {type, PairAt(clock, zoned ? 0 : 2), clock.circuit().zero(), BitsOf(type)};
}

Number OffsetAt(const Value& clock, const Value& instant) {
  return Offset(clock, NumberOf(instant));
}

Value ToLocal(const Branch& branch, const Value& clock, const Value& instant) {
  if (instant.words == PairAt(clock, 0)) return TimeOn(clock, false);
  return FitDatetime(branch, NumberOf(instant) + OffsetAt(clock, instant) * kMicrosecondsPerSecond,
                     kLocal);
}

// No offset is over 18 hours, so the first look gives the one after any change nearby. That holds
// unless it puts the time before the change.
Value ToInstant(const Branch& branch, const Value& clock, const Value& local) {
  const Number time = NumberOf(local);
  const Number later = Offset(clock, time + 18 * kMicrosecondsPerHour);
  const Number offset = Offset(clock, time - later * kMicrosecondsPerSecond);
  return FitDatetime(branch, time - offset * kMicrosecondsPerSecond, kInstant);
}

}  // namespace tacit::expressions
