# Sourced by the other scripts: goes to the checkout's root and installs what is missing. That comes from apt
# or, without root or on a system older than Debian 12, from conda-forge. METAHILL_CONDA=1 asks for the latter.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

build_packages=(
  g++ cmake ninja-build
  libboost-dev libcli11-dev libeigen3-dev libfmt-dev libspdlog-dev libxsimd-dev libxxhash-dev libyaml-cpp-dev
  libsqlite3-dev libsqlitecpp-dev nlohmann-json3-dev
  libboost-iostreams-dev libbenchmark-dev libfast-float-dev libutf8proc-dev librsvg2-bin
)
command -v npm >/dev/null || build_packages+=(nodejs npm)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev chromium make texlive-latex-recommended)
# shellcheck disable=SC2034
python_packages=(python3-dev python3-venv)

# Makes the environment of environment.yml in build/conda, and uses it from then on.
use_conda() {
  local conda prefix=$PWD/build/conda
  if ! cmp -s environment.yml "$prefix/environment.yml"; then
    conda=$(type -P micromamba mamba conda | head -1) || true
    if [[ -z $conda ]]; then
      echo "$1. Install micromamba, mamba or conda, which needs no root, and run this again." >&2
      return 1
    fi
    echo "$1, so all that is needed comes from conda-forge, into build/conda." >&2
    rm -rf "$prefix" build/venv build/release/CMakeCache.txt
    "$conda" env create --yes --quiet --prefix "$prefix" --file environment.yml >&2
    cp environment.yml "$prefix"
  fi
  export PATH=$prefix/bin:$PATH CONDA_DEFAULT_ENV=metahill CONDA_PREFIX=$prefix CMAKE_PREFIX_PATH=$prefix CXX=$prefix/bin/c++
}

install_packages() {
  local glibc
  glibc=$(getconf GNU_LIBC_VERSION)
  if [[ ${CONDA_DEFAULT_ENV-} == metahill ]]; then
    return 0 # it is active, and has everything
  elif [[ -n ${METAHILL_CONDA-} || -f build/conda/environment.yml ]]; then
    use_conda "The conda route was chosen"
    return
  elif ! command -v dpkg-query >/dev/null || dpkg --compare-versions "${glibc#* }" lt 2.36; then
    [[ -n $(type -P micromamba mamba conda) ]] || return 0 # CMake then names whatever is missing or too old
    use_conda "This system is not Debian 12 or later, or one like it"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    as_root=(sudo)
    if ! sudo true 2>/dev/null; then
      use_conda "Without root, apt cannot install ${missing[*]}"
      return
    fi
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The browser driver, and the linters and types for the report's scripts.
install_npm_tools() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}

# Puts the package's dependencies and these groups of pyproject.toml in build/venv, and uses that from then on.
install_python_tools() {
  local group python=/usr/bin/python3
  [[ ${CONDA_DEFAULT_ENV-} != metahill ]] || python=$CONDA_PREFIX/bin/python
  [[ -x build/venv/bin/pip ]] || "$python" -m venv build/venv
  export VIRTUAL_ENV=$PWD/build/venv PATH=$PWD/build/venv/bin:$PATH
  for group in "$@"; do
    [[ build/venv/$group.txt -nt pyproject.toml ]] && continue
    python -c 'import sys, tomllib; file = tomllib.load(sys.stdin.buffer)
print(*file["project"]["dependencies"], *file["dependency-groups"][sys.argv[1]], sep="\n")' "$group" \
      <pyproject.toml >build/venv/wanted.txt
    pip install --quiet --disable-pip-version-check --requirement build/venv/wanted.txt >&2
    mv build/venv/wanted.txt "build/venv/$group.txt"
  done
}

install_packages "${build_packages[@]}"
