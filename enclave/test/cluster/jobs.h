// Plans over random tables, run in one engine and on a test cluster.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cluster/coordinator.h"
#include "cluster/test_cluster.h"
#include "operators/tables.h"

namespace tacit::cluster {

using nlohmann::json;
using Steps = std::vector<json>;

json TypeOf(const char* kind);
json ColumnAt(int index, const char* kind = "INTEGER");
json Call(const char* op, const std::vector<json>& arguments, const char* kind);
json IsBelow(int column, int value);

// Numbered rows. The last column is zero in so many that come together, and one elsewhere.
Rows Skewed(size_t rows, size_t first_zero, size_t zeros);

// All three columns of the table at this position.
json Scan(int table);
json FilterOn(int input, const json& condition);
json CompactOf(int input);
json SortBy(int input, const std::vector<int>& columns, bool descending = false);
json AggregateCallOf(const char* function, int column, const char* kind, bool distinct = false);
json GroupBy(int input, const std::vector<int>& keys, const std::vector<json>& calls,
             const char* grouping = "SORT");
// Of steps 0 and 1, carrying the right side's second and third columns.
json JoinOn(const char* kind, const std::vector<int>& keys, bool unique,
            const std::optional<json>& residual = std::nullopt);

struct Outcome {
  Rows rows;
  size_t slots;
  Word faults;
  std::vector<uint64_t> revealed;
  size_t bytes;
  std::set<std::string> methods;
};

// The first two columns are the keys of joins, and the last is an INTEGER.
class Jobs : public TestMachine, private TableReader {
 public:
  explicit Jobs(Hardware* server_hardware = nullptr, Hardware* workers_hardware = nullptr);

  static Shapes ShapesOf(size_t variety);
  void AddTable(const Rows& rows, bool dead_rows = true, const std::vector<SortKey>& order = {});
  void AddTable(size_t rows, size_t variety) {
    AddTable(RandomTable(random, ShapesOf(variety), rows));
  }

  Outcome Alone(const Steps& steps);
  Outcome Spread(const Steps& steps);
  // Either way: the same rows, slots, faults and reveals. Gives the second.
  Outcome ExpectAlike(const Steps& steps, bool in_order);

  Seeded random{11};
  std::vector<Relation> tables;
  std::map<size_t, Edition> editions;  // Of the tables, by position, whose scans may be cached.
  std::vector<uint64_t> counts;
  std::optional<Padding> padding;
  bool forced = true;
  size_t partition_bytes = kMinPartitionBytes;
  WorkerPolicy policy{{TcbStatus::kUpToDate}, 0};
  std::atomic<bool> canceled{false};
  TestCluster cluster;

 private:
  Outcome Run(const Steps& steps, bool spread);

  Relation Read(const ScanStep& scan) override;
  Relation Find(const ScanStep& scan, const KeyProbe& /*probe*/) override { return Read(scan); }
  Relation Find(const ScanStep& scan, const KeyRange& /*range*/) override { return Read(scan); }
  std::optional<Edition> EditionOf(TableId table) const override;
  Relation ReadPlainly(TableId /*table*/,
                       const std::function<Relation(const Table&)>& /*read*/) override {
    throw Error(sqlstate::kInternalError, "No table here is encrypted");
  }

  Coordinator coordinator_;
};

class ClusterTest : public testing::Test, public Jobs {};

}  // namespace tacit::cluster
