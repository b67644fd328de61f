#!/usr/bin/env bash
# Tries the packages that scripts/package has left in a folder, on lesser x86-64 CPUs too: package.sh FOLDER
# This machine must have AVX2, and qemu-user.
set -euo pipefail
packages=$(realpath "$1")
tests=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir tarball
tar -xzf "$packages"/metahill-*.tar.gz -C tarball --strip-components=1
dpkg-deb -x "$packages"/metahill_*.deb deb

expect() { # TEXT COMMAND...
  local output
  output=$("${@:2}" 2>&1) || true
  [[ $output == *"$1"* ]] || { echo "Expected '$1' from ${*:2}, but got: $output" >&2; exit 1; }
}

# The loader's own choice is the best level that it lists as supported.
best=$(ld.so --help | awk '/x86-64-v[0-9] \(supported/ && !found++ {print $1}')
for metahill in "$work"/{tarball,deb/usr}/bin/metahill; do
  expect "($best)" "$metahill" --version
  expect "(x86-64-v3)" qemu-x86_64 -cpu Haswell "$metahill" --version
  expect "(x86-64-v2)" qemu-x86_64 -cpu Nehalem "$metahill" --version
  expect "this CPU lacks" qemu-x86_64 -cpu Penryn "$metahill" --version
done

metahill=$work/tarball/bin/metahill
"$tests/examples.sh" "$metahill" >examples.log 2>&1 || { cat examples.log; exit 1; }
for example in learner lanes; do
  cmake -S "tarball/share/metahill/examples/$example" -B "$example" "-DCMAKE_PREFIX_PATH=$work/tarball" >/dev/null
  cmake --build "$example" --target plugin >/dev/null
done
simple=$(ls learner/lib*.so)
lanes=lanes/libdelta-in-lanes.so

# A simple plug-in loads at every level, and gives the same runs wherever there is FMA.
echo "{seeds: 3, episodes: 5, plugins: [$simple], environments: trunk, learners: my-learner}" >study.yaml
expect "3 runs computed" "$metahill" run study.yaml --out best
expect "3 of 3 recomputed" qemu-x86_64 -cpu Haswell "$metahill" verify best
expect "3 runs computed" qemu-x86_64 -cpu Nehalem "$metahill" run study.yaml --out old
expect "without FMA" "$metahill" verify old
grep -q "without FMA" old/report.html

# One with LANES has them at this machine's level. It is refused on a CPU that cannot run it.
echo "{seeds: 3, episodes: 5, plugins: [$lanes], environments: trunk, learners: delta-in-lanes}" >study.yaml
expect "3 runs computed" "$metahill" run study.yaml --out in-lanes
grep -q "built for the CPU level $best" "$lanes"
[[ $best != x86-64-v4 ]] || expect "3 of 3 recomputed" env GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512F "$metahill" verify in-lanes
expect "build it again on this machine" qemu-x86_64 -cpu Nehalem "$metahill" list --plugin "$lanes"
echo "The packages load the right level, and take plug-ins."
