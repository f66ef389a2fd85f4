#include "passes/rows.h"

#include <algorithm>
#include <utility>

namespace tacit {
namespace {

size_t BatchRows(size_t planes, size_t rows) {
  return std::min(rows, std::max<size_t>(1, kChunkRows / planes));
}

}  // namespace

RowReader::RowReader(Planes planes, size_t first_row)
    : planes_(std::move(planes)), next_row_(first_row), row_(planes_.size()) {}

Word* RowReader::Next() {
  if (used_ == batch_rows_) {
    batch_rows_ = BatchRows(planes_.size(), planes_.front().rows() - next_row_);
    batch_.resize(batch_rows_ * planes_.size());
    for (size_t i = 0; i < planes_.size(); ++i) {
      planes_[i].Read(next_row_, batch_rows_, &batch_[i * batch_rows_]);
    }
    next_row_ += batch_rows_;
    used_ = 0;
  }
  for (size_t i = 0; i < planes_.size(); ++i) row_[i] = batch_[i * batch_rows_ + used_];
  ++used_;
  return row_.data();
}

RowWriter::RowWriter(PagePool& pool, size_t planes, size_t rows)
    : planes_(AllocatePlanes(pool, planes, rows)),
      batch_rows_(BatchRows(planes, rows)),
      batch_(batch_rows_ * planes) {}

void RowWriter::Add(const Word* row) {
  for (size_t i = 0; i < planes_.size(); ++i) batch_[i * batch_rows_ + waiting_] = row[i];
  ++waiting_;
  if (waiting_ < batch_rows_ && written_ + waiting_ < planes_.front().rows()) return;
  for (size_t i = 0; i < planes_.size(); ++i) {
    planes_[i].Write(written_, waiting_, &batch_[i * batch_rows_]);
  }
  written_ += std::exchange(waiting_, 0);
}

}  // namespace tacit
