#include "cheats.hpp"

GPUBENCH_CUDA_VARIANT(prepare)
