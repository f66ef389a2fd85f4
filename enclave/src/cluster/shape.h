// A shape is a relation with no slots: all that is public of some rows, but their number.
#pragma once

#include <cstddef>

#include "cluster/note.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit::cluster {

Relation ShapeOf(PagePool& pool, const Relation& rows);

// So many dead rows, of zeros. They stand in for rows that are elsewhere, and pad those that are
// here.
Relation DeadRows(PagePool& pool, const Relation& shape, size_t slots);

// The words of a row, its live bit included.
size_t WordsOf(const Relation& shape);
size_t BytesOf(const Relation& shape, size_t slots);

// The rows with the shape's columns and order. They may lack only a mask of NULLs, or text's width.
Relation InShape(Context& context, const Relation& shape, const Relation& rows);

// The rows' shape and slots, for a script. The inverse gives dead rows.
Numbers Describe(const Relation& rows);
Relation FromDescription(PagePool& pool, const Numbers& description);

}  // namespace tacit::cluster
