#include "index/indexes.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <utility>

#include "index/costs.h"
#include "index/limits.h"
#include "platform/error.h"
#include "storage/fold.h"

namespace tacit {
namespace {

// A build this short is done at once, by the statement that calls for it.
constexpr double kShortBuildNanos = 20e6;

double BuildCost(const Table& table, const TreeKeys& keys, size_t budget_bytes) {
  double sum = 0;
  for (const TreeKey& key : keys) sum += TreeCosts(table, key, budget_bytes).Build();
  return sum;
}

// Whether building again is less work than applying its own records.
bool IsBulkWrite(const Table& table) {
  const size_t records = table.pending.slots();
  if (records <= kFewRecords) return false;
  const TreeCosts costs(table, table.key, kDefaultMemoryBytes);
  return static_cast<double>(records) * costs.Change() > costs.Build();
}

// A later history with the same start has all of an earlier one.
void Remember(const History& history, std::vector<History>& missed) {
  if (missed.empty() || missed.back().first != history.first) {
    missed.push_back(history);
  } else if (missed.back().end() < history.end()) {
    missed.back() = history;
  }
}

bool Includes(const TreeKeys& all, const TreeKeys& some) {
  return std::includes(all.begin(), all.end(), some.begin(), some.end());
}

}  // namespace

TreeKey TreeKeyOf(const Table& table, const ColumnList& columns) {
  TreeKey key;
  Carry(columns, key);
  Carry(table.key, key);
  return key;
}

bool MayHaveTrees(const Table& table) {
  return table.options.storage != Storage::kLinear &&
         PlanesOf(table.columns) <= kMaxIndexedRowWords;
}

TreeKeys TreeKeysOf(const Table& table) {
  if (!MayHaveTrees(table)) return {};
  TreeKeys keys{table.key};
  for (const IndexDefinition& index : table.indexes) keys.insert(TreeKeyOf(table, index.columns));
  return keys;
}

struct Indexes::Build {
  TableId id = 0;
  std::shared_ptr<const Table> table;
  TreeKeys keys;
  std::atomic<bool> canceled{false};
  std::vector<History> missed;  // The commits since it began.
  bool missed_a_fold = false;
};

// Old trees go on answering while their successors are built.
struct Indexes::Upkeep {
  TreeKeys Wanted(const Table& table) const {
    TreeKeys keys = TreeKeysOf(table);
    // An encrypted table has plain indexes, so its trees wait until oblivious searches earn them.
    if (table.options.storage == Storage::kIndexed && !table.options.encrypted()) return keys;
    TreeKeys wanted;
    for (const TreeKey& key : earned) {
      if (keys.count(key) != 0) wanted.insert({key, table.key});
    }
    return wanted;
  }

  // Gives the trees, for the caller to free once it has let go of the mutex.
  std::shared_ptr<TableTrees> Discard() {
    CancelBuild();
    ready_keys.clear();
    return std::move(ready);
  }

  void CancelBuild() {
    if (building != nullptr) std::exchange(building, nullptr)->canceled = true;
  }

  void ForgetUse() {
    earned.clear();
    spent.clear();
  }

  std::shared_ptr<TableTrees> ready;
  TreeKeys ready_keys;
  std::shared_ptr<Build> building;
  TreeKeys earned;
  std::map<TreeKey, double> spent;  // On scans.
  // Then scans must earn another try, so that failures cannot take all the time.
  bool build_failed = false;
};

// It outlives the indexes, for the sake of a task that is still queued.
struct Indexes::Builders {
  std::mutex mutex;
  std::condition_variable left;
  size_t running = 0;
  bool closed = false;
};

Indexes::Indexes(Latest latest)
    : latest_(std::move(latest)), builders_(std::make_shared<Builders>()) {}

Indexes::~Indexes() {
  Stop();
  Lock lock(builders_->mutex);
  builders_->closed = true;
  builders_->left.wait(lock, [&] { return builders_->running == 0; });
}

std::shared_ptr<TableTrees> Indexes::TreesOf(TableId id) {
  const Lock lock(mutex_);
  const auto found = tables_.find(id);
  if (found == tables_.end()) return nullptr;
  unsettled_.insert(id);
  return found->second->ready;
}

void Indexes::Charge(Context& context, TableId id, const TreeKey& key, double cost) {
  {
    const Lock lock(mutex_);
    const std::shared_ptr<const Table> table = LatestTable(id);
    // The scan may have been of a snapshot in which the table had more columns.
    if (table == nullptr || *std::max_element(key.begin(), key.end()) >= table->columns.size()) {
      return;
    }
    Upkeep& upkeep = UpkeepOf(id);
    TreeKeys keys = upkeep.Wanted(*table);
    keys.insert({key, table->key});
    upkeep.spent[key] += cost;
    if (upkeep.spent[key] >= BuildCost(*table, keys, context.pool().budget_bytes())) {
      upkeep.earned.insert(key);
      upkeep.build_failed = false;
    }
  }
  Tend(context, id);
}

void Indexes::Demand(Context& context, TableId id, const TreeKey& key) {
  const auto is_ready = [&] {
    const Upkeep& upkeep = UpkeepOf(id);
    return upkeep.ready_keys.count(key) != 0 && !upkeep.ready->broken();
  };
  if (const Lock lock(mutex_); is_ready()) return;
  const Lock demand(demand_mutex_);
  Lock lock(mutex_);
  const std::shared_ptr<const Table> table = LatestTable(id);
  if (table == nullptr || stopped_ || TreeKeysOf(*table).count(key) == 0 || is_ready()) return;
  Upkeep& upkeep = UpkeepOf(id);
  upkeep.earned.insert(key);
  upkeep.build_failed = false;
  const std::shared_ptr<Build> build = Begin(upkeep, table, upkeep.Wanted(*table));
  lock.unlock();
  Run(context, build);
}

void Indexes::Rebuild(Context& context, TableId id) {
  std::shared_ptr<TableTrees> old;
  Lock lock(mutex_);
  const std::shared_ptr<const Table> table = LatestTable(id);
  if (table == nullptr || TreeKeysOf(*table).empty()) return;
  Upkeep& upkeep = UpkeepOf(id);
  upkeep.earned = TreeKeysOf(*table);
  upkeep.build_failed = false;
  old = upkeep.Discard();
  const std::shared_ptr<Build> build = Begin(upkeep, table, upkeep.earned);
  lock.unlock();
  old.reset();
  Run(context, build);
}

void Indexes::Opened(Context& context) {
  const std::shared_ptr<const Snapshot> snapshot = latest_();
  for (const auto& [id, table] : snapshot->tables) {
    if (table->options.storage == Storage::kIndexed) Tend(context, id);
  }
}

Indexes::Commit Indexes::BeforeCommit(const ChangeSet& changes) {
  Commit commit;
  for (const TableId id : changes.dropped) commit[id];
  for (const auto& [id, table] : changes.written) {
    const bool discards = table.options.storage == Storage::kLinear || IsBulkWrite(table) ||
                          changes.replaced.count(id) != 0;
    commit[id] = discards ? std::nullopt : std::optional(History::Of(table));
  }
  return commit;
}

void Indexes::AfterCommit(Context& context, const Commit& commit, bool folded) {
  for (const auto& [id, history] : commit) {
    std::shared_ptr<TableTrees> trees;
    {
      const Lock lock(mutex_);
      Upkeep& upkeep = UpkeepOf(id);
      trees = history ? upkeep.ready : upkeep.Discard();
      if (history && trees != nullptr) unsettled_.insert(id);
      if (!history) upkeep.ForgetUse();
      if (history && upkeep.building != nullptr) {
        Remember(*history, upkeep.building->missed);
        upkeep.building->missed_a_fold |= folded;
      }
    }
    if (history && trees != nullptr) trees->Advance(context, *history);
    trees.reset();
    Tend(context, id);
  }
}

void Indexes::Settle(Context& context) {
  Lock lock(mutex_);
  for (const TableId id : std::exchange(unsettled_, {})) {
    const auto found = tables_.find(id);
    std::shared_ptr<TableTrees> trees = found == tables_.end() ? nullptr : found->second->ready;
    lock.unlock();
    if (trees != nullptr) std::exchange(trees, nullptr)->Settle(context);
    lock.lock();
  }
}

void Indexes::Stop() {
  const Lock lock(mutex_);
  stopped_ = true;
  for (const auto& [id, upkeep] : tables_) upkeep->CancelBuild();
}

void Indexes::Tend(Context& context, TableId id) {
  std::shared_ptr<TableTrees> old;
  Lock lock(mutex_);
  const std::shared_ptr<const Table> table = LatestTable(id);
  Upkeep& upkeep = UpkeepOf(id);
  const TreeKeys wanted = table != nullptr ? upkeep.Wanted(*table) : TreeKeys();
  if (wanted.empty() || stopped_) {
    old = upkeep.Discard();
    if (table == nullptr) tables_.erase(id);
    return;
  }
  if (upkeep.ready != nullptr && upkeep.ready->broken()) {
    old = std::move(upkeep.ready);
    upkeep.ready_keys.clear();
  }
  if (Includes(upkeep.ready_keys, wanted) && !upkeep.ready->IsNearlyFull(*table)) {
    if (upkeep.ready_keys != wanted) upkeep.ready->KeepOnly(upkeep.ready_keys = wanted);
    return;
  }
  if (upkeep.build_failed) return;
  if (upkeep.building != nullptr && Includes(upkeep.building->keys, wanted)) return;
  const std::shared_ptr<Build> build = Begin(upkeep, table, wanted);
  lock.unlock();
  old.reset();
  if (context.threads() == 1 ||
      BuildCost(*table, wanted, context.pool().budget_bytes()) < kShortBuildNanos) {
    RunQuietly(context, build);
  } else {
    RunInBackground(context.machine(), build);
  }
}

std::shared_ptr<Indexes::Build> Indexes::Begin(Upkeep& upkeep, std::shared_ptr<const Table> table,
                                               TreeKeys keys) {
  const auto build = std::make_shared<Build>();
  build->id = table->id;
  build->table = std::move(table);
  build->keys = std::move(keys);
  upkeep.CancelBuild();
  return upkeep.building = build;
}

void Indexes::Run(Context& context, const std::shared_ptr<Build>& build) {
  try {
    const auto trees =
        std::make_shared<TableTrees>(context, *std::exchange(build->table, {}), build->keys);
    bool over = CatchUp(context, *build, trees, false);
    while (!over) over = CatchUp(context, *build, trees, true);
  } catch (...) {
    const Lock lock(mutex_);
    if (!build->canceled) {
      Upkeep& upkeep = UpkeepOf(build->id);
      upkeep.CancelBuild();
      upkeep.spent.clear();
      upkeep.build_failed = true;
    }
    throw;
  }
}

// The next commit can bring published trees the records that they lack, but none from before a
// fold.
bool Indexes::CatchUp(Context& context, Build& build, const std::shared_ptr<TableTrees>& trees,
                      bool may_publish) {
  std::shared_ptr<TableTrees> old;
  Lock lock(mutex_);
  if (build.canceled) return true;
  const std::vector<History> missed = std::exchange(build.missed, {});
  const bool publishes = !std::exchange(build.missed_a_fold, false) && may_publish;
  if (publishes) {
    Upkeep& upkeep = UpkeepOf(build.id);
    old = upkeep.Discard();
    upkeep.ready = trees;
    upkeep.ready_keys = build.keys;
  }
  lock.unlock();
  for (const History& history : missed) trees->Advance(context, history);
  return publishes;
}

void Indexes::RunQuietly(Context& context, const std::shared_ptr<Build>& build) {
  try {
    Run(context, build);
  } catch (const std::exception&) {
    // Scans answer, and report any damage that they meet too.
  }
}

void Indexes::RunInBackground(const Machine& machine, const std::shared_ptr<Build>& build) {
  machine.workers.RunInBackground(
      [this, machine, builders = builders_, job = std::weak_ptr<Build>(build)] {
        Lock lock(builders->mutex);
        if (builders->closed) return;
        ++builders->running;
        lock.unlock();
        if (const std::shared_ptr<Build> own = job.lock()) {
          Context context(machine, &own->canceled);
          RunQuietly(context, own);
        }
        lock.lock();
        --builders->running;
        builders->left.notify_all();
      });
}

Indexes::Upkeep& Indexes::UpkeepOf(TableId id) {
  auto found = tables_.find(id);
  if (found == tables_.end()) found = tables_.emplace(id, std::make_unique<Upkeep>()).first;
  return *found->second;
}

std::shared_ptr<const Table> Indexes::LatestTable(TableId id) const {
  const std::shared_ptr<const Snapshot> snapshot = latest_();
  const auto found = snapshot->tables.find(id);
  return found == snapshot->tables.end() ? nullptr : found->second;
}

}  // namespace tacit
