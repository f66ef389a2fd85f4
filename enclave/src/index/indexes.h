// Decides which indexes exist, builds them, and keeps them abreast of the durable commits. They are
// never stored: a restart or any failure costs a rebuild, and scans answer meanwhile.
// Leaks: nothing. Every decision follows from public facts.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "index/request.h"
#include "index/table_trees.h"
#include "relation/context.h"
#include "storage/table.h"

namespace tacit {

TreeKey TreeKeyOf(const Table& table, const ColumnList& columns);
bool MayHaveTrees(const Table& table);
// The keys that the table may have trees for. That of its primary key is always among them.
TreeKeys TreeKeysOf(const Table& table);

// These refuse a request whose values do not fit its key, or whose key does not fit the table.
void RequireSuits(const Table& table, const KeyProbe& probe);
void RequireSuits(const Table& table, const KeyRange& range);

// Any thread may call.
class Indexes {
 public:
  using Latest = std::function<std::shared_ptr<const Snapshot>()>;
  // The tables that a commit touches. One that is to lose its trees has no history.
  using Commit = std::map<TableId, std::optional<History>>;

  explicit Indexes(Latest latest);
  Indexes(const Indexes&) = delete;
  Indexes& operator=(const Indexes&) = delete;
  // Waits for any build that is running to stop.
  ~Indexes();

  // See index/request.h. The rows are in key order.
  Relation Find(Context& context, const Table& table, const KeyProbe& probe,
                const std::vector<size_t>& columns);
  Relation Find(Context& context, const Table& table, const KeyRange& range,
                const std::vector<size_t>& columns);

  // Null if the table has none.
  std::shared_ptr<TableTrees> TreesOf(TableId id);
  // A scan has cost this much for want of an index, which brings its building nearer.
  void Charge(Context& context, TableId id, const TreeKey& key, double cost);
  // A plan insists on this index. Builds it, unless it is there, and waits for it.
  void Demand(Context& context, TableId id, const TreeKey& key);
  // Builds all of a table's indexes afresh, and waits for them.
  void Rebuild(Context& context, TableId id);

  // The database has been read from its files.
  void Opened(Context& context);
  // Before any fold, which forgets the records.
  static Commit BeforeCommit(const ChangeSet& changes);
  // Once it is durable. Only running out of memory can make this throw.
  void AfterCommit(Context& context, const Commit& commit, bool folded);

  // For when a reply has been sent. Part of a search's work can wait until then, and all of a small
  // commit's.
  void Settle(Context& context);

  // Cancels the builds, for good.
  void Stop();

 private:
  struct Build;
  struct Upkeep;
  struct Builders;
  using Lock = std::unique_lock<std::mutex>;

  // Drops and builds trees until the table has those that it should.
  void Tend(Context& context, TableId id);
  static std::shared_ptr<Build> Begin(Upkeep& upkeep, std::shared_ptr<const Table> table,
                                      TreeKeys keys);
  void Run(Context& context, const std::shared_ptr<Build>& build);
  // Says whether the build is over.
  bool CatchUp(Context& context, Build& build, const std::shared_ptr<TableTrees>& trees,
               bool may_publish);
  void RunQuietly(Context& context, const std::shared_ptr<Build>& build);
  void RunInBackground(const Machine& machine, const std::shared_ptr<Build>& build);
  Upkeep& UpkeepOf(TableId id);
  std::shared_ptr<const Table> LatestTable(TableId id) const;

  const Latest latest_;
  const std::shared_ptr<Builders> builders_;

  // One demand at a time, or each would cancel the build of the one before.
  std::mutex demand_mutex_;
  std::mutex mutex_;
  std::map<TableId, std::unique_ptr<Upkeep>> tables_;
  std::set<TableId> unsettled_;
  bool stopped_ = false;
};

}  // namespace tacit
