#include "transaction/references.h"

#include <utility>

#include "transaction/transaction.h"

namespace tacit {
namespace {

class Reachability {
 public:
  explicit Reachability(const Transaction& transaction) : transaction_(transaction) {}

  void Delete(const Table& table) {
    tables_.insert(table.id);
    for (const Referrer& referrer : ReferrersOf(transaction_, table.id)) Plan(referrer, true);
  }

  void Update(const Table& table, const Ordinals& assigned) {
    tables_.insert(table.id);
    for (const ForeignKey& key : table.rules->foreign_keys) {
      if (Overlap(key.columns, assigned)) tables_.insert(key.parent);
    }
    for (const Referrer& referrer : ReferrersOf(transaction_, table.id)) {
      if (Overlap(referrer.key().parent_columns, assigned)) Plan(referrer, false);
    }
  }

  std::set<TableId> Finish() && {
    while (!waiting_.empty()) {
      const auto [referrer, deletes] = waiting_.back();
      waiting_.pop_back();
      const Action action = deletes ? referrer.key().on_delete : referrer.key().on_update;
      if (action == Action::kNoAction || action == Action::kRestrict) {
        tables_.insert(referrer.child->id);
      } else if (action == Action::kCascade && deletes) {
        Delete(*referrer.child);
      } else {
        Update(*referrer.child, referrer.key().columns);
      }
    }
    return std::move(tables_);
  }

 private:
  void Plan(const Referrer& referrer, bool deletes) {
    if (seen_.emplace(&referrer.key(), deletes).second) waiting_.emplace_back(referrer, deletes);
  }

  const Transaction& transaction_;
  std::set<TableId> tables_;
  std::set<std::pair<const ForeignKey*, bool>> seen_;
  std::vector<std::pair<Referrer, bool>> waiting_;
};

}  // namespace

std::vector<Referrer> ReferrersOf(const Transaction& transaction, TableId parent) {
  std::vector<Referrer> referrers;
  transaction.ForEachTable([&](const Table& table) {
    const std::vector<ForeignKey>& keys = table.rules->foreign_keys;
    for (size_t i = 0; i < keys.size(); ++i) {
      if (keys[i].parent == parent) referrers.push_back({&table, i});
    }
  });
  return referrers;
}

Ordinals ReferencedColumns(const std::vector<Referrer>& referrers) {
  Ordinals columns;
  for (const Referrer& referrer : referrers) {
    columns = Merged(std::move(columns), referrer.key().parent_columns);
  }
  return columns;
}

std::set<TableId> ReachOfInsert(const Transaction& transaction, TableId id) {
  std::set<TableId> tables{id};
  for (const ForeignKey& key : transaction.table(id).rules->foreign_keys) tables.insert(key.parent);
  return tables;
}

std::set<TableId> ReachOfUpdate(const Transaction& transaction, TableId id,
                                const Ordinals& assigned) {
  Reachability reach(transaction);
  reach.Update(transaction.table(id), assigned);
  return std::move(reach).Finish();
}

std::set<TableId> ReachOfDelete(const Transaction& transaction, TableId id) {
  Reachability reach(transaction);
  reach.Delete(transaction.table(id));
  return std::move(reach).Finish();
}

}  // namespace tacit
