// The kernels that surround a case: they fill and check its buffers, and set the stage for timing.
#include "../../backend/harness/binades.hpp"
#include "../../backend/harness/discrepancy.hpp"
#include "../../backend/harness/flush.hpp"

using gpubench::Array;
using gpubench::Contents;
using gpubench::Discrepancy;
using gpubench::Index;
using gpubench::SharedDiscrepancy;
using gpubench::Tolerance;

namespace {

__device__ Index thread_index() { return Index{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ Index thread_count() { return Index{gridDim.x} * blockDim.x; }

template <class T>
__device__ T from_lane(T value, int distance) {
  return __shfl_xor_sync(~0U, value, distance);
}

// Doubles that are not negative sort as their bits do.
__device__ void raise_to(double* most, double value) {
  atomicMax(reinterpret_cast<long long*>(most), __double_as_longlong(value));
}

// Hides from the compiler that a value stays the same, or it would write a loop out once for each
// type. These kernels run between timed ones, and must leave those in the instruction cache.
template <class Enum>
__device__ void hide(Enum& value) {
  auto number = static_cast<unsigned>(value);
  asm volatile("" : "+r"(number));
  value = static_cast<Enum>(number);
}
__device__ void hide(Contents& contents) {
  hide(contents.type);
  hide(contents.source.type);
}

__device__ Discrepancy merged_over_warp(Discrepancy own) {
#pragma unroll 1
  for (int distance = 16; distance > 0; distance /= 2) {
    merge(own, {from_lane(own.mismatches, distance), from_lane(own.first_mismatch, distance),
                from_lane(own.first_value, distance), from_lane(own.worst, distance),
                from_lane(own.largest_error, distance), from_lane(own.error_squares, distance),
                from_lane(own.expected_squares, distance), from_lane(own.deviations, distance),
                from_lane(own.deviation_squares, distance)});
  }
  return own;
}

// All but the first value, which cannot be exchanged together with its index.
__device__ void merge_atomically(Discrepancy& total, const Discrepancy& part) {
  if (part.expected_squares != 0 || part.error_squares != 0) {
    atomicAdd(&total.error_squares, part.error_squares);
    atomicAdd(&total.expected_squares, part.expected_squares);
    atomicAdd(&total.deviations, part.deviations);
    atomicAdd(&total.deviation_squares, part.deviation_squares);
  }
  if (part.mismatches == 0) return;
  atomicAdd(&total.mismatches, part.mismatches);
  atomicMin(&total.first_mismatch, part.first_mismatch);
  raise_to(&total.worst, part.worst);
  raise_to(&total.largest_error, part.largest_error);
  __threadfence();
}

__device__ void compare(Array actual, Contents expected, const Tolerance& tolerance,
                        SharedDiscrepancy* shared) {
  Discrepancy own;
#pragma unroll 1
  for (Index i = thread_index(); i < actual.count; i += thread_count()) {
    hide(actual.type);
    hide(expected);
    compare_element(actual, expected, tolerance, i, own);
  }
  if (tolerance.test == Tolerance::Test::within_with_statistics ||
      __any_sync(~0U, own.mismatches > 0)) {
    own = merged_over_warp(own);
    if (threadIdx.x % 32 == 0) merge_atomically(shared->total, own);
  }
  __syncthreads();
  // The next launch may overwrite the buffer, so the last block saves the first wrong value.
  if (threadIdx.x != 0 || atomicAdd(&shared->finished_blocks, 1) != gridDim.x - 1) return;
  const gpubench::Bits first = atomicOr(&shared->total.first_mismatch, 0);
  if (first != Discrepancy().first_mismatch) shared->total.first_value = load(actual, first);
}

__device__ long long now_ns() {
  long long time = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

// The timer may tick only once a microsecond, so it is read just as it does.
__device__ long long next_tick_ns() {
  const long long before = now_ns();
  long long after = before;
  while (after == before) after = now_ns();
  return after;
}

}  // namespace

extern "C" __global__ void gpubench_fill(Array target, Contents contents) {
#pragma unroll 1
  for (Index i = thread_index(); i < target.count; i += thread_count()) {
    hide(target.type);
    hide(contents);
    store(target, i, element_at(contents, i));
  }
}

// `shared` starts with its defaults.
extern "C" __global__ void gpubench_compare(Array actual, Contents expected, Tolerance tolerance,
                                            SharedDiscrepancy* shared) {
  compare(actual, expected, tolerance, shared);
}

// The same two for what goes around each timed run, with only the code which that needs.
extern "C" __global__ void gpubench_repeat(Array target, gpubench::Bits element) {
#pragma unroll 1
  for (Index i = thread_index(); i < target.count; i += thread_count()) store(target, i, element);
}

extern "C" __global__ void gpubench_check(Array actual, Array expected, Tolerance tolerance,
                                          SharedDiscrepancy* shared) {
  tolerance.test = Tolerance::Test::within;
  compare(actual, contents_of(expected), tolerance, shared);
}

// `total` starts as zeros.
extern "C" __global__ void gpubench_count_binades(Array array, gpubench::BinadeCounts* total) {
  constexpr int binades = gpubench::nan_binade + 1;
  __shared__ unsigned counts[binades];
  for (int binade = threadIdx.x; binade < binades; binade += blockDim.x) counts[binade] = 0;
  __syncthreads();
#pragma unroll 1
  for (Index i = thread_index(); i < array.count; i += thread_count()) {
    hide(array.type);
    atomicAdd(&counts[gpubench::binade_of(decode(array.type, load(array, i)))], 1);
  }
  __syncthreads();
  for (int binade = threadIdx.x; binade < binades; binade += blockDim.x) {
    if (counts[binade] > 0) atomicAdd(&total->of[binade], counts[binade]);
  }
}

// Reads zeros with evict_last; and then a kernel that takes that mark off each line. Ampere has
// both.
extern "C" __global__ void gpubench_read_marked([[maybe_unused]] uint4* zeros) {
#if __CUDA_ARCH__ >= 800
  unsigned long long policy = 0;
  asm("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;" : "=l"(policy));
  uint4 value;
  asm volatile("ld.global.cg.L2::cache_hint.v4.u32 {%0, %1, %2, %3}, [%4], %5;"
               : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
               : "l"(zeros + thread_index()), "l"(policy));
  if ((value.x | value.y | value.z | value.w) != 0) zeros->x = 0;
#endif
}

extern "C" __global__ void gpubench_unmark([[maybe_unused]] const char* lines) {
#if __CUDA_ARCH__ >= 800
  asm volatile("applypriority.global.L2::evict_normal [%0], 128;"
               :
               : "l"(lines + 128 * thread_index())
               : "memory");
#endif
}

// Keeps the GPU busy, and its cache untouched, while the host queues what follows.
// It also counts the clock, unless `clock_mhz` is null.
extern "C" __global__ void gpubench_wait(long long cycles, double* clock_mhz) {
  const long long start_ns = next_tick_ns();
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
  if (clock_mhz == nullptr) return;
  const long long end_ns = next_tick_ns();
  *clock_mhz =
      1e3 * static_cast<double>(clock64() - start) / static_cast<double>(end_ns - start_ns);
}

// Holds the GPU until the host has queued a run and said so, or until the patience is spent.
extern "C" __global__ void gpubench_hold(const volatile unsigned long long* released,
                                         unsigned long long number, long long patience_ns) {
  const long long end_ns = now_ns() + patience_ns;
  while (now_ns() < end_ns && *released < number) {
  }
}

// Its span between two events is the launch floor.
extern "C" __global__ void gpubench_empty() {}
