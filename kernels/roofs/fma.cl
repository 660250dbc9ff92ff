// The arithmetic roofs in OpenCL C: the chains of fma.cu, each LANES numbers wide, since a
// processor reaches its rate only in vectors.

#define PASTE(a, b) a##b
#define VECTOR_OF(scalar, lanes) PASTE(scalar, lanes)
#if LANES == 1
typedef SCALAR Number;
#else
typedef VECTOR_OF(SCALAR, LANES) Number;
#endif

// `fmas` counts each lane's. Written as a * b + c, since fma() is emulated on some devices.
__kernel void fma_chains(__global const SCALAR* x, __global SCALAR* sink, int fmas) {
  enum { rounds = 256 / LANES };
  __global const Number* inputs = (__global const Number*)x + get_local_id(0);
  const Number factor = inputs[0];
  Number chains[CHAINS];
#pragma unroll
  for (int i = 0; i < CHAINS; ++i) chains[i] = inputs[1 + i];
#pragma unroll 1
  for (int done = 0; done < fmas; done += rounds * CHAINS * LANES) {
#pragma unroll
    for (int round = 0; round < rounds; ++round) {
#pragma unroll
      for (int i = 0; i < CHAINS; ++i) chains[i] = chains[i] * factor + factor;
    }
  }
#pragma unroll
  for (int i = 1; i < CHAINS; ++i) chains[0] += chains[i];
  ((__global Number*)sink)[get_local_id(0)] = chains[0];
}
