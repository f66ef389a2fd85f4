// A failure that ends a transaction, where any other ends only a statement.
#pragma once

#include "platform/error.h"

namespace tacit {

class TransactionAborted : public Error {
 public:
  using Error::Error;
};

}  // namespace tacit
