#include "session/requests.h"

#include <openssl/crypto.h>

#include <array>
#include <cstring>
#include <limits>
#include <set>
#include <string>
#include <utility>

#include "crypto/base64.h"
#include "passes/masks.h"
#include "plan/parse.h"
#include "platform/error.h"

namespace tacit {
namespace {

void RequireBodyWords(const Request& request, size_t words) {
  RequireWellFormed(request.body.size() == words, "the body is not as long as the header says");
}

ColumnLayout ParseColumnLayout(const Json& json) {
  ColumnLayout column = ParseDeclaration(json);
  column.words = json["words"].Natural(kMaxTextBytes / sizeof(Word));
  RequireWellFormed(column.type.is_text() ? column.words > 0 : column.words == column.type.words(),
                    "a column's width does not suit its type");
  return column;
}

size_t WordsOf(const std::vector<Layout>& layouts) {
  size_t planes = 0;
  size_t words = 0;
  for (const Layout& layout : layouts) {
    // Even rows with no columns have a live mask, and that takes memory by the chunk.
    planes += layout.planes() + Chunking{layout.count}.chunks();
    if (planes > kMaxRequestPlanes) {
      throw Error(sqlstate::kLimitExceeded,
                  "The statement's values are too wide. Send fewer or shorter ones.");
    }
    words += layout.planes() * layout.count;
  }
  return words;
}

ArgumentShapes ParseShapes(const Json& header) {
  std::vector<Layout> layouts = header["values"].Map(ParseLayout);
  layouts.insert(layouts.begin(), ParseLayout(header["parameters"]));
  RequireWellFormed(layouts.front().count == 1, "the parameters are not one row");
  const size_t words = WordsOf(layouts);
  const auto parse_count = [](const Json& count) -> uint64_t {
    return count.Natural(std::numeric_limits<int64_t>::max());
  };
  return {std::move(layouts), header["counts"].Map(parse_count), words};
}

}  // namespace

std::optional<Padding> ParseMode(const Json& mode) {
  const Padding bounds{mode["maxResultRows"].Natural(kMaxPaddedSlots),
                       mode["maxJoinRows"].Natural(kMaxPaddedSlots)};
  if (mode["padded"].Boolean()) return bounds;
  RequireWellFormed(bounds.max_result_rows == 0 && bounds.max_join_rows == 0,
                    "a bound without padded mode");
  return std::nullopt;
}

ColumnLayout ParseDeclaration(const Json& column) {
  ColumnLayout declared{ParseType(column["type"]), column["nullable"].Boolean()};
  if (!column.Has("encoding")) return declared;
  const Json encoding = column["encoding"];
  declared.encoding = {static_cast<uint32_t>(encoding["kind"].Integer(1, Encoding::kKinds)),
                       static_cast<uint32_t>(encoding["largestBucket"].Natural(kMaxSlots))};
  return declared;
}

cluster::WorkerPolicy ParseWorkerPolicy(const Json& policy) {
  return {policy["tcb"].Map(
              [](const Json& status) { return status.OneOf<TcbStatus>(cluster::kTcbNames); }),
          policy["nowSeconds"].Integer(0, std::numeric_limits<uint32_t>::max())};
}

Layout ParseLayout(const Json& layout) {
  return {layout["count"].Natural(kMaxSlots), layout["columns"].Map(ParseColumnLayout)};
}

Relation ReadRows(Context& context, const Layout& layout, const Word*& next) {
  std::vector<Column> columns = AssembleColumns(layout.columns, [&] {
    Plane plane = Plane::Allocate(context.pool(), layout.count);
    plane.Write(0, layout.count, next);
    next += layout.count;
    return plane;
  });
  // Kernels rely on a mask being all ones or all zeros, which a client need not have sent.
  for (Column& column : columns) {
    if (column.nullable()) column.nulls = Nonzero(context, column.nulls);
  }
  return DenseRelation(context.pool(), layout.count, std::move(columns));
}

BodyReader::BodyReader(Request& request, size_t bytes) {
  RequireBodyWords(request, bytes / sizeof(Word));
  body_.swap(request.body);
}

BodyReader::~BodyReader() { OPENSSL_cleanse(body_.data(), body_.size() * sizeof(Word)); }

Key BodyReader::TakeKey() {
  Key key;
  Read(key.bytes.data(), key.bytes.size());
  return key;
}

void BodyReader::Read(void* into, size_t bytes) {
  std::memcpy(into, reinterpret_cast<const char*>(body_.data()) + taken_bytes_, bytes);
  taken_bytes_ += bytes;
}

Credentials TakeCredentials(Request& request) {
  BodyReader body(request, sizeof(Name) + sizeof(Key));
  return {body.Take<Name>(), body.TakeKey()};
}

Digest ParseKeySalt(const Request& request) {
  const std::optional<Digest> salt = FromBase64<Digest>(request.header["keySalt"].Text());
  RequireWellFormed(salt.has_value(), "keySalt is not 32 bytes in base64");
  return salt.value();
}

Arguments TakeArguments(Context& context, Request& request) {
  std::optional<ArgumentShapes>& shapes = request.parsed->shapes;
  if (!shapes) shapes = ParseShapes(request.header);
  const std::vector<Layout>& layouts = shapes->layouts;
  RequireBodyWords(request, shapes->body_words);

  Arguments arguments;
  arguments.counts = shapes->counts;
  const std::vector<Word> body = std::move(request.body);
  const Word* next = body.data();
  arguments.parameters = ReadRows(context, layouts.front(), next);
  for (size_t i = 1; i < layouts.size(); ++i) {
    arguments.values.push_back(ReadRows(context, layouts[i], next));
  }
  return arguments;
}

std::vector<TableId> NamedTables(const Request& request) {
  const std::vector<TableId> named = request.header["tables"].Map(ParseTableId);
  const std::set<TableId> ids(named.begin(), named.end());
  return {ids.begin(), ids.end()};
}

}  // namespace tacit
