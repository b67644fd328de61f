#!/usr/bin/env bash
# Follows the tutorials as a user would: examples.sh PATH_OF_METAHILL
set -euo pipefail
metahill=$(realpath "$1")
prefix=$(dirname "$(dirname "$metahill")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for kind in learner environment; do
  "$metahill" new "$kind" "first-$kind"
  (cd "first-$kind" && sed -n '/^cmake \|metahill[^ ]* \(check\|run\) /p' README.md | bash -e && test -s "results/first-$kind/report.html")
done

for example in dyna_q fishery lanes library; do
  cp -rL "$prefix/share/metahill/examples/$example" .
  cmake -S "$example" -B "$example/build" "-DCMAKE_PREFIX_PATH=$prefix"
  cmake --build "$example/build"
done
for example in dyna_q fishery; do
  "$metahill" check "${example/_/-}" --plugin "$example/build/lib${example/_/-}.so"
  "$metahill" run "$example/study.yaml"
done
"$metahill" check delta-in-lanes --plugin lanes/build/libdelta-in-lanes.so
library/build/compare | grep '^hebb on landmark: [67]\.'
