// The product summed in FP64, against which every variant is verified. It is register-tiled
// because the plain loop would take longer than all the variants together.
#include "register_tiled.cuh"

template <class In>
__global__ void __launch_bounds__(256)
    reference(const In* a, const In* b, double* c, int m, int n, int k) {
  multiply_in_registers<128, 64, 16, 8, 4, double, In>({a, m, k}, {b, k, n}, {c, m, n});
}
