// A table with indexes and no database around it, and a plain model of its rows.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "index/indexes.h"
#include "support/seeded.h"

namespace tacit {

// NULL comes last, as it does in an index.
using Cell = std::variant<int64_t, std::string, std::monostate>;
using Cells = std::vector<Cell>;
constexpr std::monostate kNull;

// CREATE TABLE (age INTEGER, id BIGINT PRIMARY KEY, name TEXT), with indexes on (age), (name, age)
// and (name)
constexpr size_t kAge = 0;
constexpr size_t kId = 1;
constexpr size_t kName = 2;

constexpr Paths kOnlyIndex{true, false, false};
constexpr Paths kOnlyContinuous{false, true, false};

struct PersonRecord {
  Cells row;
  bool tombstone = false;
  bool live = true;
};

// The table as one transaction sees it.
struct View {
  Table table;
  std::map<int64_t, Cells> rows;
};

class People : public TestMachine {
 public:
  People(MachineSetup setup, Storage storage, size_t lent_threads = 0);

  // Secret planes. Numbers are BIGINT unless the types say otherwise.
  Relation Encode(const std::vector<Cells>& rows, const std::vector<Type>& types);
  static std::vector<Cells> LiveRows(const Relation& rows);

  void Write(View& view, const std::vector<PersonRecord>& records);
  // Makes the view's own records durable. The indexes hear of it when the result is called.
  std::function<void()> CommitLater(View& view, bool folds = false);
  void Commit(View& view, bool folds = false) { CommitLater(view, folds)(); }
  // Rows with ids 0, 2, 4 and so on.
  void Load(size_t rows);

  Relation Find(const View& view, const KeyProbe& probe);
  Relation Find(const View& view, const KeyRange& range);
  KeyProbe ById(int64_t id) { return {{kId}, Encode({{id}}, {{TypeKind::kBigint}})}; }
  // Whether the call touched an index.
  bool UsesIndex(const std::function<void()>& call);

  std::atomic<bool> canceled{false};
  Context context{machine, &canceled};
  View latest;

 private:
  std::mutex mutex_;
  std::shared_ptr<const Snapshot> snapshot_ = std::make_shared<const Snapshot>();

 public:
  Indexes indexes;
};

}  // namespace tacit
