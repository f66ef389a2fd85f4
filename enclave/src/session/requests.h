// What requests carry. A header says how long its body must be, and nothing branches on the body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "access/names.h"
#include "cluster/admission.h"
#include "crypto/digest.h"
#include "crypto/key.h"
#include "plan/execute.h"
#include "plan/json.h"
#include "relation/context.h"
#include "session/channel.h"
#include "storage/table.h"

namespace tacit {

// What the header of an `execute` says of its arguments.
struct ArgumentShapes {
  std::vector<Layout> layouts;  // The parameters', and then each of the values'.
  std::vector<uint64_t> counts;
  size_t body_words;
};

struct ParsedHeader {
  Json json;
  std::optional<ArgumentShapes> shapes = std::nullopt;  // Once a request has needed them.
};

struct Request {
  Request(std::shared_ptr<ParsedHeader> shared, Message message)
      : parsed(std::move(shared)),
        body(std::move(message.body)),
        header_bytes(message.header.size()) {}

  const std::shared_ptr<ParsedHeader> parsed;  // Shared with later requests that have the same.
  const Json& header = parsed->json;
  std::vector<Word> body;  // Secret.
  const size_t header_bytes;
};

// Reads a body of small values in order, and then wipes it, since some of them are keys.
class BodyReader {
 public:
  // Refuses a body that is not as long as `bytes`, which is all that may be taken.
  BodyReader(Request& request, size_t bytes);
  BodyReader(const BodyReader&) = delete;
  BodyReader& operator=(const BodyReader&) = delete;
  ~BodyReader();

  template <typename Value>
  Value Take() {
    Value value{};
    Read(&value, sizeof value);
    return value;
  }
  Key TakeKey();

 private:
  void Read(void* into, size_t bytes);

  std::vector<Word> body_;
  size_t taken_bytes_ = 0;
};

struct Credentials {
  Name name;
  Key proof;  // A password's digest, or a ticket.
};

// Of `login`, `resume`, `createUser` and `setPassword`.
Credentials TakeCredentials(Request& request);

// Of `open` and `rotateKey`.
Digest ParseKeySalt(const Request& request);

// Of `configure`. Nothing unless it is padded.
std::optional<Padding> ParseMode(const Json& mode);

// Of `execute`, if its plan is distributed.
cluster::WorkerPolicy ParseWorkerPolicy(const Json& policy);

// A column's type and nullability.
ColumnLayout ParseDeclaration(const Json& column);
Layout ParseLayout(const Json& layout);
// From words that are known to be enough.
Relation ReadRows(Context& context, const Layout& layout, const Word*& next);

// Of `execute`. It frees the body.
Arguments TakeArguments(Context& context, Request& request);

// Of `dropTables`, `vacuum` and `grant`: ascending, so that two such requests cannot deadlock.
std::vector<TableId> NamedTables(const Request& request);

}  // namespace tacit
