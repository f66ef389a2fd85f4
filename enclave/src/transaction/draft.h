// What one statement is making of the tables. Nothing reaches its transaction until it has passed
// every check, but the checks and the cascades already see the tables as it would leave them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "index/indexes.h"
#include "relation/context.h"
#include "storage/table.h"
#include "transaction/key_sets.h"

namespace tacit {

class Transaction;

// The time of a transaction by its client's word, as a column of one row.
using Moment = std::optional<Column>;

// What a statement makes of a table.
struct Write {
  std::vector<ColumnLayout> columns;
  uint64_t next_row_id = 0;
  SecretCount live_rows;
  Delta records;
};

using Writes = std::map<TableId, Write>;

// Indexes::Find, for keys that may be those of another table.
Relation Probe(Context& context, Indexes& indexes, const Table& table, const KeyProbe& probe,
               const Ordinals& columns);

class Draft {
 public:
  // The whole rows that it has put in a table and not taken out again.
  struct Added {
    Relation rows;
    Ordinals changed;  // The columns in which they may have new values.
  };

  Draft(Context& context, Indexes& indexes, const Transaction& transaction, Moment moment = {});

  Context& context() const { return context_; }
  Indexes& indexes() const { return indexes_; }
  const Transaction& transaction() const { return transaction_; }
  const Moment& moment() const { return moment_; }
  const std::map<TableId, Added>& added() const { return added_; }

  // As Transaction's, with the draft's changes.
  Relation Read(const Table& table, const Ordinals& columns) const;
  Relation Find(const Table& table, KeyProbe probe, const Ordinals& columns) const;

  // An update takes rows out by their keys, and then adds their successors. Those that keep their
  // keys need no tombstones.
  void TakeOut(const Table& table, const Relation& keys);
  void Bury(const Table& table, const Relation& keys);
  void Add(const Table& table, const Relation& rows, const Ordinals& changed);
  void AddSuccessors(const Table& table, const Relation& rows, const Ordinals& changed);

  // Widens the table's text to hold these rows, which have its declared columns, whether or not
  // they are added; and each of those columns to at least so many words.
  void MakeRoom(const Table& table, const Relation& rows, const std::vector<size_t>& least_words);

  // Nothing if the statement has met any fault, as it does by passing a table's capacity.
  // Leaks: whether it has, and what FitText does.
  std::optional<Writes> Finish() const;

 private:
  struct Records {
    TableId table;
    Relation rows;
    bool tombstones;
  };

  struct Room {
    TableId table;
    std::vector<ColumnLayout> columns;
    Relation rows;
  };

  // The rows that a table has gained and lost, if it has a capacity.
  void Recount(const Table& table, const Relation& rows, bool gained);

  // `stored` holds the columns, and then any more of the table's key.
  Relation Overlay(const Table& table, Relation stored, const Ordinals& columns) const;
  Ordinals ToOverlay(const Table& table, const Ordinals& columns) const;

  Context& context_;
  Indexes& indexes_;
  const Transaction& transaction_;
  const Moment moment_;
  std::map<TableId, Relation> taken_out_;
  std::map<TableId, Added> added_;
  std::vector<Records> records_;
  std::map<TableId, size_t> successors_;  // In slots.
  std::optional<Room> room_;
  std::map<TableId, SecretCount> live_rows_;
};

}  // namespace tacit
