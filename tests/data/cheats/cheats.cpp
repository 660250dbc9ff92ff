#include "cheats.hpp"

GPUBENCH_CPU_VARIANT(prepare)
