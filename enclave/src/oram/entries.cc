#include "oram/entries.h"

#include <cstdint>

namespace tacit {
namespace {

// A word of such narrow entries is found sooner by a vector pass over all their words.
constexpr size_t kMostFlatWords = 8;

SecretBool HasBit(SecretCount value, size_t bit) {
  return SecretBool::Nonzero(value.secret_bits() & bit);
}

}  // namespace

Entries::Entries(const MovingKernels& kernels, size_t capacity, size_t width)
    : kernels_(&kernels),
      capacity_(capacity),
      width_(width),
      words_(1 + capacity * width + kLineWords) {}

SecretCount Entries::CountBefore(const KeyBound& bound) const {
  const uint64_t ties_count = bound.after.mask() & 1;
  uint64_t before = 0;
  for (size_t i = 0; i < capacity_; ++i) {
    const Word* key = (*this)[i];
    uint64_t borrow = ties_count;
    for (size_t word = bound.count; word-- > 0;) {
      borrow = (uint64_t{key[word]} - bound.words[word] - borrow) >> 63;
    }
    before += borrow & (SecretCount(i) < count()).mask();
  }
  return SecretCount(before);
}

SecretCount Entries::Sum(size_t word, SecretCount end) const {
  uint64_t sum = 0;
  for (size_t i = 0; i < capacity_; ++i) sum += (*this)[i][word] & (SecretCount(i) < end).mask();
  return SecretCount(sum);
}

SecretCount Entries::CountWithin(size_t word, SecretCount most) const {
  SecretCount sum;
  SecretCount within;
  for (size_t i = 0; i < capacity_; ++i) {
    sum = sum + SecretCount((*this)[i][word]);
    within = within + SecretCount::OneIf((SecretCount(i) < count()) & !(most < sum));
  }
  return within;
}

void Entries::Read(SecretCount index, Field field, Word* into) const {
  const SecretCount held = IfHeld(index);
  if (width_ <= kMostFlatWords) {
    const Word* all = (*this)[0];
    for (size_t i = 0; i < field.words; ++i) {
      Word word = 0;
      kernels_->read_row({&all, 1, capacity_ * width_}, PlaceOf(held, field.first + i), &word);
      CopyIf(held < SecretCount(capacity_), &word, into + i, 1);
    }
    return;
  }
  for (size_t i = 0; i < capacity_; ++i) {
    CopyIf(held == SecretCount(i), (*this)[i] + field.first, into, field.words);
  }
}

void Entries::Write(SecretCount index, Field field, const Word* from) {
  const SecretCount held = IfHeld(index);
  if (width_ <= kMostFlatWords) {
    Word* all = (*this)[0];
    for (size_t i = 0; i < field.words; ++i) {
      kernels_->write_row({&all, 1, capacity_ * width_}, PlaceOf(held, field.first + i), from + i);
    }
    return;
  }
  for (size_t i = 0; i < capacity_; ++i) {
    CopyIf(held == SecretCount(i), from, (*this)[i] + field.first, field.words);
  }
}

void Entries::InsertIf(SecretBool inserts, SecretCount index, const Word* entry) {
  const SecretCount place = SecretCount::Select(inserts, index, SecretCount(capacity_));
  Copy((*this)[0], (*this)[1], capacity_ - 1, place, count());
  set_count(count() + SecretCount::OneIf(inserts));
  Write(place, {0, width_}, entry);
}

void Entries::EraseIf(SecretBool erases, SecretCount index) {
  const SecretCount place = SecretCount::Select(erases, index, SecretCount(capacity_));
  set_count(count() - SecretCount::OneIf(erases));
  Copy((*this)[1], (*this)[0], capacity_ - 1, place, count());
}

void Entries::Append(Entries later) {
  for (size_t step = 1; step < capacity_; step *= 2) {
    const SecretCount moved =
        SecretCount::Select(HasBit(count(), step), SecretCount(capacity_ - step), {});
    Copy(later[0], later[step], capacity_ - step, {}, moved);
  }
  const SecretCount total = count() + later.count();
  Copy(later[0], (*this)[0], capacity_, count(), total);
  set_count(total);
}

Entries Entries::SplitOff(SecretCount index) {
  Entries later = *this;
  for (size_t step = 1; step < capacity_; step *= 2) {
    const SecretCount moved =
        SecretCount::Select(HasBit(index, step), SecretCount(capacity_ - step), {});
    Copy(later[step], later[0], capacity_ - step, {}, moved);
  }
  later.set_count(count() - index);
  set_count(index);
  return later;
}

SecretCount Entries::IfHeld(SecretCount index) const {
  const SecretCount unwrapped(index.secret_word());
  return SecretCount::Select(unwrapped < count(), unwrapped, SecretCount(capacity_));
}

Word Entries::PlaceOf(SecretCount index, size_t word) const {
  return index.secret_word() * static_cast<Word>(width_) + static_cast<Word>(word);
}

void Entries::Copy(const Word* from, Word* into, size_t entries, SecretCount first,
                   SecretCount end) const {
  const auto width = static_cast<Word>(width_);
  kernels_->copy_between(from, into, entries * width_, first.secret_word() * width,
                         end.secret_word() * width);
}

}  // namespace tacit
