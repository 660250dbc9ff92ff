// Has the compiler write a kernel's parameter types into the cubin, where
// src/backends/cuda/probe.cpp reads them. Machine code alone cannot tell a pointer from a long.
// Included ahead of users' files, so it needs no header and nothing newer than C++11.
#pragma once

struct __half;
struct __nv_bfloat16;

namespace gpubench_probe {

// 'f' float, 'h' half, 'b' bfloat16, 'i' signed, 'u' unsigned, '?' bool, '*' pointer, 's' other.
template <char Code, int Bytes>
struct Is {
  static constexpr int code = Code;
  static constexpr int bytes = Bytes;
};

template <class T, bool IsEnum = __is_enum(T)>
struct Type : Is<'s', 0> {};
template <class T>
struct Type<T, true> : Type<__underlying_type(T)> {};

// clang-format off
template <class T> struct Type<const T, false> : Type<T> {};
template <> struct Type<double> : Is<'f', 8> {};
template <> struct Type<float> : Is<'f', 4> {};
template <> struct Type<__half> : Is<'h', 2> {};
template <> struct Type<__nv_bfloat16> : Is<'b', 2> {};
template <> struct Type<bool> : Is<'?', 1> {};
template <> struct Type<char> : Is<'i', 1> {};
template <> struct Type<signed char> : Is<'i', 1> {};
template <> struct Type<short> : Is<'i', 2> {};
template <> struct Type<int> : Is<'i', 4> {};
template <> struct Type<long> : Is<'i', 8> {};
template <> struct Type<long long> : Is<'i', 8> {};
template <> struct Type<unsigned char> : Is<'u', 1> {};
template <> struct Type<unsigned short> : Is<'u', 2> {};
template <> struct Type<unsigned> : Is<'u', 4> {};
template <> struct Type<unsigned long> : Is<'u', 8> {};
template <> struct Type<unsigned long long> : Is<'u', 8> {};
// clang-format on

struct Parameter {
  int code;
  int bytes;
  int pointee_code;
  int pointee_bytes;
};

template <class T>
__host__ __device__ constexpr Parameter parameter(const T* /*tag*/) {
  return {Type<T>::code, sizeof(T), 0, 0};
}
template <class T>
__host__ __device__ constexpr Parameter parameter(T* const* /*tag*/) {
  return {'*', sizeof(T*), Type<T>::code, Type<T>::bytes};
}

template <int Count>
struct Signature {
  int count;
  Parameter parameters[Count + 1];
};

template <class... T>
__host__ __device__ constexpr Signature<sizeof...(T)> signature(void (* /*kernel*/)(T...)) {
  return {sizeof...(T), {parameter(static_cast<const T*>(nullptr))...}};
}

}  // namespace gpubench_probe
