// Deletes and updates rows, and then does what the foreign keys that refer to them ask for.
//
// It goes in rounds, each of which follows every such key once, whether or not it finds a row.
// Leaks: for each action that it takes, the rounded number of rows. Around a cycle of keys, once in
// kRoundsPerReveal rounds, whether any rows are left. What the constraints' checks leak. In padded
// mode only the last: actions and rounds have bounds, and to pass one is a fault.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include "transaction/draft.h"
#include "transaction/references.h"

namespace tacit {

class Cascade {
 public:
  explicit Cascade(Draft& draft) : draft_(draft), context_(draft.context()) {}

  // The table's key, and the columns that are referred to.
  Ordinals NeededToDelete(const Table& table) const;
  // The rows hold those.
  void Delete(const Table& table, const Relation& rows, const ForeignKey* exhausted = nullptr);

  // Both hold whole rows, slot for slot. NULLs that it is known to assign need no check.
  void Update(const Table& table, const Relation& before, const Relation& after,
              const Ordinals& assigned, bool to_null = false);

  // Takes all actions, and then checks the keys that have none.
  void Settle();

  const std::set<TableId>& deleted_from() const { return deleted_from_; }

 private:
  // Rows that have gone or changed, in the columns that are referred to.
  struct Loss {
    const Table* table;
    Relation before;
    std::optional<Relation> after;
    Ordinals assigned;
    const ForeignKey* exhausted;  // One that has been followed to its end already.
  };

  // Keys that nothing may refer to in the end.
  struct Ban {
    Referrer referrer;
    Relation keys;
    bool lifted_by_heirs;  // Whether another row may take a key over.
  };

  bool IsOver();
  bool GoesOn(SecretBool has_rows);
  void Follow(const Loss& loss);
  void Act(const Referrer& referrer, const Relation& keys, const std::optional<Relation>& new_keys);
  void DeleteChildren(const Referrer& referrer, const Relation& keys);
  void UpdateChildren(const Referrer& referrer, Action action, const Relation& keys);
  Column NewValue(const Table& child, size_t ordinal, Action action, const Relation& rows,
                  size_t carried);
  Relation ChildrenOf(const Referrer& referrer, const Relation& keys, const Ordinals& columns);
  Relation Shrink(const Table& child, const Relation& rows);
  void Enforce(const Ban& ban);

  Draft& draft_;
  Context& context_;
  std::vector<Loss> losses_;
  std::vector<Ban> bans_;
  std::set<const ForeignKey*> followed_;
  std::set<TableId> deleted_from_;
  size_t round_ = 0;
  size_t key_updates_ = 0;
  size_t late_updates_ = 0;
};

}  // namespace tacit
