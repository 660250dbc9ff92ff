# Sourced by the other scripts: installs what is missing on Debian or Ubuntu, and builds.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 # so that another checkout finds these objects

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

update_package_lists() {
  [[ -n ${lists_updated:-} ]] || as_root apt-get update -qq >&2
  lists_updated=yes
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "not Debian or Ubuntu; assuming that these are installed: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  echo "installing ${missing[*]}" >&2
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_build_dependencies() {
  local boost=(libboost-dev)
  [[ ! -e /usr/include/boost/version.hpp ]] || boost=() # two versions cannot be installed together
  install_packages ccache cmake g++ make "${boost[@]}" libbenchmark-dev libcli11-dev libfmt-dev \
    libhwy-dev libopenblas0 libxxhash-dev nlohmann-json3-dev opencl-c-headers
}

# build FOLDER [CMAKE OPTIONS]. Standard output is left for results.
build() {
  local folder=$root/$1
  shift
  cmake -S "$root" -B "$folder" --log-level=NOTICE "$@" >&2
  cmake --build "$folder" --parallel "$(nproc)" >&2
}
