#include "oram/root_links.h"

#include <memory>

#include "platform/sizes.h"

namespace tacit {

// A plane that is shifted by one reaches into the line after it.
RootLinks::RootLinks(Isa isa, size_t capacity, size_t width)
    : moving_(KernelsFor<MovingKernels>(isa)),
      ranking_(KernelsFor<RankingKernels>(isa)),
      capacity_(capacity),
      planes_(width) {
  const size_t plane_words = RoundUp(capacity, kBlockRows) + kLineWords;
  words_.resize(width * plane_words + kLineWords);
  void* first = words_.data();
  size_t bytes = words_.size() * sizeof(Word);
  std::align(kLineWords * sizeof(Word), 0, first, bytes);
  for (size_t i = 0; i < width; ++i) planes_[i] = static_cast<Word*>(first) + i * plane_words;
}

SecretCount RootLinks::CountBefore(const KeyBound& bound) const {
  return SecretCount(ranking_.count_before({planes_.data(), bound.count, bound_},
                                           count_.secret_word(), bound.words,
                                           bound.after.word_mask()));
}

SecretCount RootLinks::Sum(size_t word, SecretCount end) const {
  return SecretCount(ranking_.sum(planes_[word], bound_, end.secret_word()));
}

SecretCount RootLinks::CountWithin(size_t word, SecretCount most) const {
  return SecretCount(
      ranking_.count_within(planes_[word], bound_, count_.secret_word(), most.secret_word()));
}

void RootLinks::Read(SecretCount index, Field field, Word* into) const {
  moving_.read_row({&planes_[field.first], field.words, bound_}, IfHeld(index), into);
}

void RootLinks::Write(SecretCount index, Field field, const Word* from) {
  moving_.write_row({&planes_[field.first], field.words, bound_}, IfHeld(index), from);
}

void RootLinks::Set(size_t index, const Word* link) {
  for (size_t word = 0; word < planes_.size(); ++word) planes_[word][index] = link[word];
}

void RootLinks::InsertIf(SecretBool inserts, SecretCount index, const Word* link) {
  const SecretCount place = SecretCount::Select(inserts, index, kNowhere);
  for (Word* plane : planes_) {
    moving_.copy_between(plane, plane + 1, bound_, place.secret_word(), count_.secret_word());
  }
  count_ = count_ + SecretCount::OneIf(inserts);
  Write(place, {0, planes_.size()}, link);
}

void RootLinks::EraseIf(SecretBool erases, SecretCount index) {
  const SecretCount place = SecretCount::Select(erases, index, kNowhere);
  count_ = count_ - SecretCount::OneIf(erases);
  for (Word* plane : planes_) {
    moving_.copy_between(plane + 1, plane, bound_, place.secret_word(), count_.secret_word());
  }
}

Word RootLinks::IfHeld(SecretCount index) const {
  return SecretCount::Select(index < count_, index, kNowhere).secret_word();
}

}  // namespace tacit
