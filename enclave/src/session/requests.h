// What requests carry. A header says how long its body must be, and nothing branches on the body.
#pragma once

#include <vector>

#include "crypto/key.h"
#include "plan/execute.h"
#include "plan/json.h"
#include "relation/context.h"
#include "storage/table.h"

namespace tacit {

struct Request {
  Json header;
  std::vector<Word> body;  // Secret.
};

// Of `open`. It wipes the body.
Key TakeKey(Request& request);

// Of `execute`. It frees the body.
Arguments TakeArguments(Context& context, Request& request);

// Of `createTable`.
Table TakeNewTable(PagePool& pool, Request& request);

// Of `dropTables` and `vacuum`: ascending, so that two such requests cannot deadlock.
std::vector<TableId> NamedTables(const Request& request);

}  // namespace tacit
