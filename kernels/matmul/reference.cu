// The product summed in FP64, against which every variant is verified. It is register-tiled
// because the plain loop would take longer than all the variants together.
#define SUM double
#define register_tiled reference
#define BM 128
#define BN 64
#define BK 16
#define TM 8
#define TN 4

#include "register_tiled.cu"  // NOLINT(bugprone-suspicious-include)
