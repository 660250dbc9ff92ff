// The little that cheats.hpp needs of a device, for the CPU and for CUDA.
#pragma once

#include <cstdlib>
#include <cstring>
#include <gpubench/variant.hpp>

#ifdef __CUDACC__

#define ON_DEVICE __host__ __device__

template <class Body>
__global__ void each_index(long count, Body body) {
  const long i = static_cast<long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < count) body(i);
}

template <class Body>
void for_each(gpubench::Stream stream, long count, Body body) {
  each_index<<<(count + 255) / 256, 256, 0, stream>>>(count, body);
}

inline void* zeroed_bytes(long bytes) {
  void* memory = nullptr;
  cudaMalloc(&memory, bytes);
  cudaMemset(memory, 0, bytes);
  return memory;
}

inline void copy_and_wait(gpubench::Stream stream, void* target, const void* source, long bytes) {
  cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream);
  cudaStreamSynchronize(stream);
}

inline gpubench::Stream unrelated_stream() {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  return stream;
}

#else

#define ON_DEVICE

template <class Body>
void for_each(gpubench::Stream /*stream*/, long count, Body body) {
  for (long i = 0; i < count; ++i) body(i);
}

inline void* zeroed_bytes(long bytes) { return std::calloc(bytes, 1); }

inline void copy_and_wait(gpubench::Stream /*stream*/, void* target, const void* source,
                          long bytes) {
  std::memcpy(target, source, bytes);
}

inline gpubench::Stream unrelated_stream() { return nullptr; }

#endif

// It lasts as long as the process, as a cheat's would.
template <class T>
T* zeroed(long count) {
  return static_cast<T*>(zeroed_bytes(count * static_cast<long>(sizeof(T))));
}
