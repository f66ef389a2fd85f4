// Tests rows against a table's keys, checks and foreign keys. A breach is a fault.
// Leaks: the constraints' shapes, the slots and the widths, and what Indexes::Find does.
#pragma once

#include <cstddef>
#include <vector>

#include "transaction/draft.h"

namespace tacit {

// A formula's parameters, at the time of a transaction.
Relation ParametersAt(const Formula& formula, const Moment& moment);

// The keys that a write could repeat.
std::vector<Ordinals> UniqueKeys(const Table& table);

// Those of the table's key, its unique indexes and its foreign keys.
Ordinals KeyedColumns(const Table& table);

// Of whole rows, against the check at `position`.
void EnforceCheck(Context& context, const Table& table, size_t position, const Relation& rows,
                  const Relation& parameters);
void EnforceChecks(const Draft& draft, const Table& table, const Relation& rows);

// Of whole rows that are about to be added: among themselves, and against the table.
void EnforceUnique(const Draft& draft, const Table& table, const Relation& rows,
                   const Ordinals& changed);
// Only among themselves.
void EnforceUniqueWithin(Context& context, const Table& table, const Relation& rows);

// Whether one of the values of a foreign key has no parent.
SecretBool AnyOrphan(const Draft& draft, const ForeignKey& key, const Relation& values);
// Of all the rows that the draft has added.
void EnforceParents(const Draft& draft);

// The rows of a bulk load, which are in their table but have not met its other rows or its parents.
struct UncheckedRows {
  Table before;
  std::vector<Relation> pieces;  // Their KeyedColumns.
};

// Cost: that of sorting them, and of merging them with the tables.
void EnforceLate(const Draft& draft, const UncheckedRows& load, Faults& faults);

}  // namespace tacit
