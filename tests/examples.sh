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

for example in q_learning lanes library; do
  cp -rL "$prefix/share/metahill/examples/$example" .
  cmake -S "$example" -B "$example/build" "-DCMAKE_PREFIX_PATH=$prefix"
  cmake --build "$example/build"
done
"$metahill" check q-learning --plugin q_learning/build/libq-learning.so
"$metahill" run q_learning/study.yaml
"$metahill" check delta-in-lanes --plugin lanes/build/libdelta-in-lanes.so
library/build/compare | grep '^hebb on landmark: 6\.'
