#!/usr/bin/env bash
# Fuzzes the readers of expressions, suites, runs, other tools' results, .npy files and kernel
# source, under ASan and UBSan, for the seconds given (default 120). Needs clang++-22.
set -euo pipefail
# shellcheck source=scripts/dependencies.sh
source "$(dirname "$0")/dependencies.sh"
cd "$root"

install_build_dependencies
install_packages clang-22 libclang-rt-22-dev libomp-22-dev
cmake --preset fuzz --log-level=NOTICE
cmake --build --preset fuzz --parallel "$(nproc)"
mkdir -p build/fuzz/corpus
GPUBENCH_CACHE=$root/build/fuzz/cache build/fuzz/tests/fuzz/gpubench_fuzzer -max_total_time="${1:-120}" \
  -max_len=8192 -timeout=60 -artifact_prefix=tests/fuzz/found/ build/fuzz/corpus tests/fuzz/seeds tests/fuzz/found
