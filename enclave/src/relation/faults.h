// Failures that depend on secrets. They are gathered without a branch, and go to the driver inside
// the encrypted reply.
#pragma once

#include <atomic>

#include "platform/limits.h"
#include "platform/secret.h"

namespace tacit {

// Bit numbers. Fault.java has them in the same order, each with its SQLSTATE.
enum class Fault {
  kFalseKey,
  kManyRows,
  kDivisionByZero,
  kNumberOutOfRange,
  kDatetimeOutOfRange,
  kInvalidArgument,
  kTrailingEscape,
  kInvalidText,
  kInvalidDatetime,
  kTextTooLong,
  kNullValue,
  kDuplicateKey,
  kDuplicateUser,
  kUnknownUser,
  kUserHasPrivileges,
  kCheckFailed,
  kMissingParent,
  kStillReferenced,
  kSequenceExhausted,
  kNoCurrentValue,
  kResultBound,
  kJoinBound,
  kTextGrowth,
  kCapacity,
  kCascadeBound,
  kCascadeDepth,
  kUserMustPad,
  kTableMustPad,
  kRowTwice,
  kConflictChain,
  // The kinds of kInvalidArgument, whose bits are in its detail. Only expressions raise them.
  kNegativeSubstring = 32,
  kLogarithm,
  kPower,
  kWidthBucket,
  kFieldPosition,
  kCharacterCode,
  kNegativeCode,
  kTextLimit,
};

// ArgumentFault.java names them all, since a plan can raise any of them by its number.
constexpr int kFirstArgumentFault = 32;
constexpr int kArgumentFaults = 20;

// The detail of a fault in one of a table's columns, keys, checks or foreign keys.
constexpr Word FaultDetail(Word table, size_t position) {
  constexpr int kPositionBits = 12;
  return table << kPositionBits | static_cast<Word>(position);
}

class Faults {
 public:
  // From any thread.
  void Raise(SecretBool happened, Fault fault) {
    bits_.fetch_or(happened.word_mask() & (Word{1} << static_cast<int>(fault)));
  }

  // From any thread. `kinds` has a bit for each fault from kFirstArgumentFault on.
  void RaiseInvalidArguments(Word kinds) {
    arguments_.fetch_or(kinds);
    Raise(SecretBool::Nonzero(kinds), Fault::kInvalidArgument);
  }

  // From the statement's own thread. There is room for one detail, so it counts only if it is
  // the first fault.
  void Raise(SecretBool happened, Fault fault, Word detail) {
    const SecretBool first = happened & !any();
    detail_ |= first.word_mask() & detail;
    Raise(first, fault);
  }

  // Likewise, if the count is over one of padded mode's bounds.
  void RaiseIfPast(SecretCount count, size_t bound, Fault fault, Word detail = 0) {
    Raise(SecretCount(bound) < count, fault, detail);
  }

  // Takes on those of another engine that has raised no detail but of an invalid argument.
  void Adopt(Word bits, Word detail) {
    bits_.fetch_or(bits);
    arguments_.fetch_or(detail);
  }

  SecretBool any() const { return SecretBool::Nonzero(bits_.load()); }
  Word secret_bits() const { return bits_.load(); }
  // An invalid argument has a lower bit than any other fault with a detail.
  Word secret_detail() const {
    const Word kinds = arguments_.load();
    return kinds | (detail_ & ~SecretBool::Nonzero(kinds).word_mask());
  }

 private:
  std::atomic<Word> bits_{0};
  std::atomic<Word> arguments_{0};
  Word detail_ = 0;
};

}  // namespace tacit
