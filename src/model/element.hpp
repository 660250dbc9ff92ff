// One element of a buffer: its bits, and the number they stand for. Compiled for the host and, by
// NVRTC, for the GPU, so it includes no library header there.
#pragma once

#ifdef __CUDACC__
#define GPUBENCH_ANYWHERE __host__ __device__ inline
#define GPUBENCH_OUT_OF_LINE __host__ __device__ __noinline__ inline  // keeps the harness small
#else
#include <math.h>  // NOLINT(modernize-deprecated-headers): the GPU has these names unqualified
#define GPUBENCH_ANYWHERE inline
#define GPUBENCH_OUT_OF_LINE inline
#endif

namespace gpubench {

using Bits = unsigned long long;
using Index = long long;

enum class ElementType : unsigned char {
  f64,
  f32,
  f16,
  bf16,
  e4m3,
  e5m2,
  i64,
  i32,
  i16,
  i8,
  u64,
  u32,
  u16,
  u8
};

// These three are asked for every element, so they go by the enumerators' order and need no switch.
GPUBENCH_ANYWHERE bool is_integer(ElementType type) { return type >= ElementType::i64; }
GPUBENCH_ANYWHERE int size_of(ElementType type) {
  constexpr Bits bytes_of_each = 0x1248'1248'112248;  // a digit a type, from the right
  return static_cast<int>(bytes_of_each >> (4 * static_cast<int>(type))) & 15;
}
GPUBENCH_ANYWHERE bool is_signed(ElementType type) { return type < ElementType::u64; }

// The stored ones, of a floating-point type.
GPUBENCH_ANYWHERE int mantissa_bits_of(ElementType type) {
  switch (type) {
    case ElementType::f64: return 52;
    case ElementType::f32: return 23;
    case ElementType::f16: return 10;
    case ElementType::bf16: return 7;
    case ElementType::e4m3: return 3;
    default: return 2;
  }
}

GPUBENCH_ANYWHERE Bits all_ones(ElementType type) { return ~Bits{0} >> (64 - 8 * size_of(type)); }

// From 1 to the next number of a floating-point type.
GPUBENCH_ANYWHERE double epsilon(ElementType type) { return ldexp(1.0, -mantissa_bits_of(type)); }

// The floats of 16 and 8 bits, which differ only in where the exponent ends. E4M3 has no
// infinity: it spends its top exponent on numbers, and only all ones is NaN.
struct SmallFloat {
  GPUBENCH_ANYWHERE explicit SmallFloat(ElementType type)
      : mantissa_bits(mantissa_bits_of(type)),
        sign(Bits{1} << (8 * size_of(type) - 1)),
        bias(static_cast<int>(sign >> (mantissa_bits + 1)) - 1),
        has_infinity(type != ElementType::e4m3),
        largest((has_infinity ? sign - (Bits{1} << mantissa_bits) : sign - 1) - 1) {}

  GPUBENCH_ANYWHERE double decode(Bits bits) const {
    const Bits magnitude = bits & (sign - 1);
    const int exponent = static_cast<int>(magnitude >> mantissa_bits);
    const int steps = exponent == 0 ? 0 : exponent - 1;  // subnormals share the lowest step
    double value = ldexp(static_cast<double>(magnitude - (Bits(steps) << mantissa_bits)),
                         steps + 1 - bias - mantissa_bits);
    if (magnitude > largest) {
      const bool infinite = has_infinity && magnitude == largest + 1;
      value = __builtin_bit_cast(double, Bits{infinite ? 0x7ff0U : 0x7ff8U} << 48);
    }
    return (bits & sign) != 0 ? -value : value;
  }

  // Rounds to nearest, ties to even.
  GPUBENCH_ANYWHERE Bits encode(double value) const {
    if (isnan(value)) return sign - 1;
    const double size = fmin(fabs(value), 1e300);
    const int exponent = size == 0 || ilogb(size) < 1 - bias ? 1 - bias : ilogb(size);
    Bits magnitude = (Bits(exponent + bias - 1) << mantissa_bits) +
                     static_cast<Bits>(rint(ldexp(size, mantissa_bits - exponent)));
    if (magnitude > largest) magnitude = has_infinity ? largest + 1 : largest;
    return value < 0 ? sign | magnitude : magnitude;
  }

  int mantissa_bits;
  Bits sign;
  int bias;
  bool has_infinity;
  Bits largest;  // the bits of the largest finite value
};

GPUBENCH_OUT_OF_LINE double decode_small(ElementType type, Bits bits) {
  return SmallFloat(type).decode(bits);
}
GPUBENCH_OUT_OF_LINE Bits encode_small(ElementType type, double value) {
  return SmallFloat(type).encode(value);
}

GPUBENCH_ANYWHERE Index sign_extended(ElementType type, Bits bits) {
  const int unused = 64 - 8 * size_of(type);
  return static_cast<Index>(bits << unused) >> unused;
}

GPUBENCH_ANYWHERE double decode(ElementType type, Bits bits) {
  if (type == ElementType::f32) return __builtin_bit_cast(float, static_cast<unsigned>(bits));
  if (type == ElementType::f64) return __builtin_bit_cast(double, bits);
  if (type == ElementType::bf16)
    return __builtin_bit_cast(float, static_cast<unsigned>(bits << 16));
  if (!is_integer(type)) return decode_small(type, bits);
  return is_signed(type) ? static_cast<double>(sign_extended(type, bits))
                         : static_cast<double>(bits);
}

GPUBENCH_ANYWHERE Bits encode(ElementType type, double value) {
  if (type == ElementType::f32) return __builtin_bit_cast(unsigned, static_cast<float>(value));
  if (type == ElementType::f64) return __builtin_bit_cast(Bits, value);
  if (!is_integer(type)) return encode_small(type, value);
  if (value >= 0) return static_cast<Bits>(value);
  return static_cast<Bits>(static_cast<Index>(floor(value))) & all_ones(type);
}

// Elements in some device's memory. Only that device may look behind `allocation`.
struct Array {
  void* allocation;
  Index offset_bytes;
  Index count;
  ElementType type;
};

GPUBENCH_ANYWHERE Index bytes_of(const Array& array) { return array.count * size_of(array.type); }

// For the devices whose allocations are addresses.
template <class T = char>
GPUBENCH_ANYWHERE T* address_of(const Array& array) {
  return reinterpret_cast<T*>(static_cast<char*>(array.allocation) + array.offset_bytes);
}

GPUBENCH_ANYWHERE Bits load(const Array& array, Index i) {
  switch (size_of(array.type)) {
    case 8: return address_of<Bits>(array)[i];
    case 4: return address_of<unsigned>(array)[i];
    case 2: return address_of<unsigned short>(array)[i];
    default: return address_of<unsigned char>(array)[i];
  }
}

GPUBENCH_ANYWHERE void store(const Array& array, Index i, Bits bits) {
  switch (size_of(array.type)) {
    case 8: address_of<Bits>(array)[i] = bits; break;
    case 4: address_of<unsigned>(array)[i] = static_cast<unsigned>(bits); break;
    case 2: address_of<unsigned short>(array)[i] = static_cast<unsigned short>(bits); break;
    default: address_of<unsigned char>(array)[i] = static_cast<unsigned char>(bits);
  }
}

}  // namespace gpubench
