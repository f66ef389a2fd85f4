// Failures whose cause is public. One that depends on a secret is a Fault instead.
#pragma once

#include <stdexcept>
#include <string>

namespace tacit {

namespace sqlstate {
constexpr const char* kConnectionRejected = "08004";
constexpr const char* kProtocolViolation = "08P01";
constexpr const char* kFeatureNotSupported = "0A000";
constexpr const char* kInvalidParameter = "22023";
constexpr const char* kAnyConstraint = "23000";
constexpr const char* kUniqueViolation = "23505";
constexpr const char* kActiveTransaction = "25001";
constexpr const char* kNoActiveTransaction = "25P01";
constexpr const char* kInFailedTransaction = "25P02";
constexpr const char* kIdleInTransaction = "25P03";
constexpr const char* kInvalidAuthorization = "28000";
constexpr const char* kInvalidPassword = "28P01";
constexpr const char* kDependentObjects = "2BP01";
constexpr const char* kNoDatabase = "3D000";
constexpr const char* kSerializationFailure = "40001";
constexpr const char* kDeadlock = "40P01";
constexpr const char* kInsufficientPrivilege = "42501";
constexpr const char* kInvalidTableDefinition = "42P16";
constexpr const char* kDiskFull = "53100";
constexpr const char* kOutOfMemory = "53200";
constexpr const char* kLimitExceeded = "54000";
constexpr const char* kTooComplex = "54001";
constexpr const char* kTooManyColumns = "54011";
constexpr const char* kNotInPrerequisiteState = "55000";
constexpr const char* kLockNotAvailable = "55P03";
constexpr const char* kCanceled = "57014";
constexpr const char* kCannotConnectNow = "57P03";
constexpr const char* kSystemError = "58000";
constexpr const char* kIoError = "58030";
constexpr const char* kInternalError = "XX000";
constexpr const char* kDataCorrupted = "XX001";
}  // namespace sqlstate

class Error : public std::runtime_error {
 public:
  Error(const char* state, const std::string& message)
      : std::runtime_error(message), state_(state) {}

  const char* state() const { return state_; }

 private:
  const char* state_;
};

// Refuses a request or plan that the driver would never send.
inline void RequireWellFormed(bool holds, const char* what) {
  if (!holds) throw Error(sqlstate::kProtocolViolation, std::string("Malformed request: ") + what);
}

}  // namespace tacit
