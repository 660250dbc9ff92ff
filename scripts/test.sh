#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests and linters. Arguments go to ctest; given
# any, the linters are left out.
set -euo pipefail
# shellcheck source=scripts/dependencies.sh
source "$(dirname "$0")/dependencies.sh"

install_build_dependencies
install_packages fonts-liberation libgmock-dev libgtest-dev librapidcheck-dev openmpi-bin \
  pocl-opencl-icd python3-jsonschema
# Ubuntu has Chromium only as a snap; there, the browser tests skip unless it is installed.
if grep -qx ID=debian /etc/os-release; then install_packages chromium; fi
build build -DGPUBENCH_TESTS=ON

if [[ $# -eq 0 ]]; then
  # The build without a CUDA Toolkit must keep working too.
  build build/cpu-only -DGPUBENCH_CUDA=OFF
  "$root/build/cpu-only/gpubench" check --suite matmul --suite transpose >/dev/null
  "$root/scripts/lint.sh"
  "$root/scripts/test-packages.sh"
fi
ctest --test-dir "$root/build" --output-on-failure --parallel "$(nproc)" "$@"
