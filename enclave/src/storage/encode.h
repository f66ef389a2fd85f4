// Commits as records, which decode.h reads. This is a stored format, and docs/reference/storage.md
// has the files around it. These are the facts in order, with the secret words that go with them. A
// number in brackets counts facts, or for a secret its bytes.
//
// - A record: schema version, next id, whether the roster has changed and if so the roster, whether
//   the sequences have and if so those, the notes that have changed, the number of marks and each
//   one's sequence, the number of tables; for each its id, its definition if it is new, its rules
//   if the schema version has changed, and its writes.
// - A record in the log, at its end: its epoch (2). See head.h.
// - A root, at its end: each epoch, newest first, as its id (2) and first commit; the number of
//   epochs; the commit's number; the time of the last restore; the digest of the commit before (4).
// - The roster: the number of users, `public` being the first; the number of tables with grants,
//   and their ids. The secrets are each user's name (64), id (16), salt (32), password hash (32)
//   and whether padded mode is required (4), then for each table a word of privileges for each
//   user.
// - A definition: whether it has a row id, the key's length and columns, the base as a part, in
//   which an encoded column has no words; the number of dictionaries, and for each its column, its
//   entries as a part and its vector as a part. The place of its least entry is a secret word.
// - The sequences: their number; for each its id and owner. The secrets are its name (64) and five
//   options (8 each). A mark's are a value and whether it has been given (8 each).
// - Notes: their number; for each its id and its number of words, which are secret. One with none
//   has gone. The words are the JSON of Note.java in the protocol module, padded with zeros.
// - Rules: the words in its own and its columns' names, which are secret; storage, capacity,
//   protection and whether padded mode is required; the indexes (columns, unique, constraint); the
//   checks as formulas; the foreign keys (columns, parent, its columns, two actions); the defaults
//   and generated columns (column, identity, formula). Each list starts with its length. The names
//   of each index, the primary key and each foreign key are secret.
// - A formula: its expression in prefix order (kind, type (3), index, value, operator, number of
//   arguments), its constants as a part, whether it is timed, and the words in its label, which are
//   secret.
// - Writes: the table's columns, next row id, slots inserted, whether they overwrite, whether they
//   leave dead slots, the number of parts, each part. With a capacity, the number of rows is a
//   secret word.
// - A part: slots, columns, whether all slots are live, whether it has a segment; if so its number
//   and salt (4), and otherwise its planes are among the secrets.
// - Columns: their number; for each its kind, precision, scale, nullability, words and encoding (0
//   for none), and with an encoding its largest bucket.
#pragma once

#include "storage/record_file.h"
#include "storage/table.h"

namespace tacit {

// For changes that drop no table and rebase none. A part that has a segment is named, and the rows
// of any other go into the record.
Record EncodeChanges(const Snapshot& before, const ChangeSet& changes);

// The commit that makes the whole database out of nothing.
Record EncodeSnapshot(const Snapshot& snapshot);

}  // namespace tacit
