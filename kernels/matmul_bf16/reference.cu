// matmul's FP64 reference, with the type that it needs to read bf16.
#include <cuda_bf16.h>

#define IN __nv_bfloat16
#include "../matmul/reference.cu"  // NOLINT(bugprone-suspicious-include)
