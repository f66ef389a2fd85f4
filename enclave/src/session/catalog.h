// The schema, as a client is sent it.
#pragma once

#include "session/channel.h"
#include "session/principal.h"
#include "transaction/transaction.h"

namespace tacit {

Message CatalogReply(const Transaction& transaction, const Principal& principal);

}  // namespace tacit
