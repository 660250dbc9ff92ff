// The roofs of the ordinary arithmetic units: independent chains of fused multiply-adds, unrolled
// until the loop's own instructions no longer count.

// Two FP16 numbers in one register, which is how the hardware reaches its FP16 rate.
struct HalfPair {
  unsigned bits;
};

__device__ float fused(float a, float b, float c) { return fmaf(a, b, c); }
__device__ double fused(double a, double b, double c) { return fma(a, b, c); }
__device__ HalfPair fused(HalfPair a, HalfPair b, HalfPair c) {
  asm("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(a.bits) : "r"(b.bits), "r"(c.bits));
  return a;
}

// `x` holds random numbers below 1 in size, so each chain stays finite. The factor is also the
// term, since with three different operands FP64 waits on the register banks and loses 8%.
template <class T, int CHAINS>
__global__ void fma_chains(const void* x, void* sink, int fmas) {
  constexpr int unrolled = 1024;
  const T* inputs = static_cast<const T*>(x) + threadIdx.x;
  const T factor = inputs[0];
  T chains[CHAINS];
  for (int i = 0; i < CHAINS; ++i) chains[i] = inputs[1 + i];
#pragma unroll 1
  for (int done = 0; done < fmas; done += unrolled) {
#pragma unroll
    for (int i = 0; i < unrolled; ++i)
      chains[i % CHAINS] = fused(chains[i % CHAINS], factor, factor);
  }
  for (int i = 1; i < CHAINS; ++i) chains[0] = fused(chains[i], factor, chains[0]);
  static_cast<T*>(sink)[threadIdx.x] = chains[0];
}
