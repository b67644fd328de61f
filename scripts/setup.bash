# Sourced by the other scripts: goes to the checkout's root and installs the Debian packages that are missing.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

build_packages=(
  g++ cmake ninja-build
  libboost-dev libcli11-dev libeigen3-dev libfmt-dev libspdlog-dev libxsimd-dev libxxhash-dev libyaml-cpp-dev
  libsqlite3-dev libsqlitecpp-dev nlohmann-json3-dev
  libarchive-dev libbenchmark-dev libfast-float-dev libutf8proc-dev librsvg2-bin
)
command -v npm >/dev/null || build_packages+=(nodejs npm)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev chromium make texlive-latex-recommended)

install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "No apt here, so these are taken to be installed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "That needs root or sudo: apt-get install ${missing[*]}" >&2; return 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The browser driver, and the linters and types for the report's scripts.
install_npm_tools() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}

install_packages "${build_packages[@]}"
