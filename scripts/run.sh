#!/usr/bin/env bash
# Installs what is missing, builds build/gpubench, and runs the matmul suite.
# Options go to `gpubench run`; a command, such as `roofs`, is run in its place.
set -euo pipefail
# shellcheck source=scripts/dependencies.sh
source "$(dirname "$0")/dependencies.sh"

install_build_dependencies
build build

if [[ $# -eq 0 || $1 == -* ]]; then set -- run "$@"; fi
if [[ $1 == run && " $* " != *" --suite"[\ =]* ]]; then set -- "$@" --suite matmul; fi
exec "$root/build/gpubench" "$@"
