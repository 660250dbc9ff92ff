#!/usr/bin/env bash
# Runs the formatters' checks and the linters on the files given, or on all. Needs build/ as
# scripts/test.sh configures it.
set -euo pipefail
# shellcheck source=scripts/dependencies.sh
source "$(dirname "$0")/dependencies.sh"
cd "$root"

tools=$root/build/tools
PATH=$tools/bin:$PATH

install_python_tools() {
  [[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
  "$tools/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# Formatting differs between versions, so every machine uses the same one.
install_linters() {
  install_packages git python3-venv shellcheck
  [[ -x $tools/bin/mypy ]] || install_python_tools 'mypy==1.*' 'ruff==0.14.*'
  if command -v clang-tidy-22 >/dev/null && command -v clang-format-22 >/dev/null; then return; fi
  update_package_lists
  if apt-cache show clang-tidy-22 >/dev/null 2>&1; then
    install_packages clang-format-22 clang-tidy-22
  else
    install_python_tools 'clang-format==22.*' 'clang-tidy==22.*'
    ln -sf clang-format "$tools/bin/clang-format-22"
    ln -sf clang-tidy "$tools/bin/clang-tidy-22"
  fi
}

# on PATTERN COMMAND...: runs the command once, on the files that match.
on() {
  { printf '%s\n' "${files[@]}" | grep -E "$1" || true; } |
    xargs --no-run-if-empty --delimiter='\n' "${@:2}"
}

# The same, a few files at a time on every core. Only for tools without a cache: two mypy processes
# lock each other out of theirs.
in_parallel_on() {
  on "$1" --max-args=4 --max-procs="$(nproc)" "${@:2}"
}

install_linters
files=("$@")
[[ $# -gt 0 ]] || mapfile -t files < <(git ls-files --cached --others --exclude-standard)

on '\.(cpp|hpp|cu|cuh)$' clang-format-22 --dry-run --Werror
on '\.(ba)?sh$|^\.ci/run$' shellcheck --external-sources
on '\.py$' ruff check --quiet
on '\.py$' ruff format --quiet --check
on '^(scripts|examples)/.*\.py$' mypy --strict --ignore-missing-imports --no-error-summary
on '^(docs/figures\.md|results/)' sh -c 'python3 scripts/figures.py --check' -

# The build is GCC's: clang-tidy skips the OpenMP pragmas, and borrows omp.h without an attribute
# that it does not know.
mkdir -p "$tools/include"
sed 's/__malloc__ (omp_free), //' "$(g++ -print-file-name=include/omp.h)" >"$tools/include/omp.h"
tidy=(clang-tidy-22 --quiet "--extra-arg=-isystem$tools/include" --extra-arg=-fno-openmp
  --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-unknown-pragmas)
# It reads each file alone, which also shows that none leans on another of its layer.
cmake -S . -B build/lint --log-level=ERROR -DGPUBENCH_TESTS=ON -DGPUBENCH_UNITY=OFF >/dev/null
built=$(sed -n "s|^ *\"file\": \"$root/\(.*\)\",\?\$|\1|p" build/lint/compile_commands.json | grep -v ^build/ | paste -sd'|')
in_parallel_on "^($built)\$" "${tidy[@]}" -p build/lint

# Kernels, examples and test data are compiled when they run, so the build does not know them.
# tidy_unbuilt PATTERN COMPILER_OPTIONS...
tidy_unbuilt() {
  local options=(-std=c++20 -Iinclude "${@:2}")
  in_parallel_on "$1" bash -c "clang-tidy-22 --quiet \"\$@\" -- ${options[*]@Q}" -
}

cuda=$(sed -n 's|^CUDAToolkit_BIN_DIR:[A-Z]*=\(.*\)/bin$|\1|p' build/CMakeCache.txt)
tidy_unbuilt '^tests/data/.*\.cpp$'
if [[ -n $cuda ]]; then
  tidy_unbuilt '^examples/.*\.cpp$' -isystem "$cuda/include"
  tidy_unbuilt '\.cu$' -x cuda --cuda-host-only --cuda-path="$cuda" -isystem "$cuda/include/cccl" \
    -nocudalib -Wall -Wextra -Wno-unknown-cuda-version
else
  echo "no CUDA Toolkit: clang-tidy has not read the CUDA code or the examples" >&2
fi
echo "lint: ${#files[@]} files are clean"
