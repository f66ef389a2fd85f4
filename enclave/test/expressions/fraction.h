// Exact arithmetic by OpenSSL, to check the engine's against.
#pragma once

#include <openssl/bn.h>

#include <memory>
#include <string>

#include "expressions/cells.h"

namespace tacit {

class BigInt {
 public:
  explicit BigInt(const std::string& digits) {
    BIGNUM* into = number_.get();
    BN_dec2bn(&into, digits.c_str());
  }
  BigInt(Int value = 0) : BigInt(DigitsOf(value)) {}

  static BigInt PowerOfTen(size_t exponent) { return BigInt("1" + std::string(exponent, '0')); }

  BigInt operator+(const BigInt& other) const { return Apply(BN_add, other); }
  BigInt operator-(const BigInt& other) const { return Apply(BN_sub, other); }
  BigInt operator*(const BigInt& other) const { return Apply(BN_mul, other, Scratch().get()); }
  // Truncates.
  BigInt operator/(const BigInt& other) const {
    BigInt quotient;
    BN_div(quotient.number_.get(), nullptr, number_.get(), other.number_.get(), Scratch().get());
    return quotient;
  }
  bool operator<(const BigInt& other) const {
    return BN_cmp(number_.get(), other.number_.get()) < 0;
  }

  Int ToInt() const {
    unsigned char bytes[sizeof(Int)];
    BN_bn2binpad(number_.get(), bytes, sizeof bytes);
    Int magnitude = 0;
    for (const unsigned char byte : bytes) magnitude = magnitude * 256 + byte;
    return BN_is_negative(number_.get()) != 0 ? -magnitude : magnitude;
  }

 private:
  static std::shared_ptr<BN_CTX> Scratch() { return {BN_CTX_new(), BN_CTX_free}; }

  template <typename Function, typename... Rest>
  BigInt Apply(Function function, const BigInt& other, Rest... rest) const {
    BigInt result;
    function(result.number_.get(), number_.get(), other.number_.get(), rest...);
    return result;
  }

  std::shared_ptr<BIGNUM> number_{BN_new(), BN_free};
};

struct Fraction {
  static Fraction Of(const Cell& cell, const Type& type) {
    return {cell.number(), BigInt::PowerOfTen(type.scale)};
  }

  // digits * 10^exponent
  static Fraction Scientific(const BigInt& digits, int exponent) {
    return {digits * BigInt::PowerOfTen(std::max(exponent, 0)),
            BigInt::PowerOfTen(std::max(-exponent, 0))};
  }

  // Rounded half away from zero.
  Cell As(const Type& type) const {
    const BigInt halves = top * BigInt::PowerOfTen(type.scale) * 2 / bottom;
    const BigInt rounded = (halves + (halves < 0 ? -1 : 1)) / 2;
    const auto [least, greatest] = RangeOf(type);
    if (rounded < least || BigInt(greatest) < rounded) return Fault::kNumberOutOfRange;
    return rounded.ToInt();
  }

  BigInt top;
  BigInt bottom = 1;
};

inline Type RandomExactType(Random& random) {
  const auto digits = static_cast<uint32_t>(1 + random() % 38);
  const Type choices[] = {kSmallint,
                          kInteger,
                          kBigint,
                          Decimal(15, 2),
                          Decimal(38, 0),
                          Decimal(38, 38),
                          Decimal(38, random() % 12),
                          Decimal(digits, 0),
                          Decimal(digits, random() % (digits + 1)),
                          Decimal(digits, random() % (digits + 1))};
  return choices[random() % std::size(choices)];
}

}  // namespace tacit
