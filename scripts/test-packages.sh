#!/usr/bin/env bash
# Installs gpubench outside the checkout in each of three ways, and runs the matmul suite with it.
# Needs build/, as scripts/test.sh leaves it.
set -euo pipefail
# shellcheck source=scripts/dependencies.sh
source "$(dirname "$0")/dependencies.sh"

install_packages file git
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export GPUBENCH_CACHE=$work/cache

# try PREFIX
try() {
  ldd "$1/bin/gpubench" | grep "libbenchmark.* => $1/" >/dev/null
  "$1/bin/gpubench" run --suite matmul --set m=96 --set n=33 --roofs none >table 2>log || { cat table log; exit 1; }
  grep -E '^[0-9]+ ok' table | sed "s|^|${1##*/}: |"
}

cpack --config "$root/build/CPackConfig.cmake" -B packages >/dev/null
mkdir tarball
tar -xzf packages/*.tar.gz -C tarball --strip-components=1
try "$work/tarball"
dpkg-deb --extract packages/*.deb deb
try "$work/deb/usr"

# The committed tree, by way of a git URL. Built as the tests were, so that ccache knows the objects.
git clone --quiet "file://$root" clone
export CCACHE_BASEDIR=$work/clone
cmake -S clone -B clone/build --log-level=NOTICE -DGPUBENCH_TESTS=ON
cmake --build clone/build --target gpubench --parallel "$(nproc)" >/dev/null
cmake --install clone/build --prefix "$work/from-git" >/dev/null
rm -rf clone
try "$work/from-git"

# A host variant, built against the CMake package and checked against its own source.
mkdir variant
cp tarball/share/doc/gpubench/examples/graph/plain.cpp variant
cat >variant/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(mine CXX)
find_package(gpubench 0.1 REQUIRED)
add_library(plain MODULE plain.cpp)
target_link_libraries(plain PRIVATE gpubench::variant)
END
cmake -S variant -B variant --log-level=NOTICE -DCMAKE_PREFIX_PATH="$work/tarball"
cmake --build variant >/dev/null
echo '{"problem": {"name": "decay", "reference": "plain", "buffers": {"x": {"type": "f32", "role": "inout", "count": 99}}},
       "shapes": {"steps": 3},
       "variants": [{"name": "plain", "host": "plain.cpp"}, {"name": "built", "host": "libplain.so"}]}' >variant/suite.json
tarball/bin/gpubench run --suite variant/suite.json --device cpu --roofs none 2>/dev/null | grep '^2 ok'
