// For tests of public failures.
#pragma once

#include <string>

#include "platform/error.h"

namespace tacit {

constexpr const char* kNoError = "00000";

// The SQLSTATE that the action ends with.
template <typename Action>
std::string StateOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.state();
  }
  return kNoError;
}

}  // namespace tacit
