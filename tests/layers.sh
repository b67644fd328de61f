#!/usr/bin/env bash
# Checks that each include names a file of the repository, in a module that its own module uses: layers.sh LAYERS
# Each line of LAYERS, which the build writes, is a module's folder and then the folders that it may include.
set -euo pipefail
layers=$(realpath "$1")
cd "$(dirname "$0")/.."

# Prints "FILE PATH" for each include of ours under these folders, with the path from the repository's root.
includes_in() {
  grep -rE --include='*.[ch]pp' --exclude-dir=peers '^#include ("|<metahill/)' "$@" |
    sed -E 's|:#include ["<]([^">]*).*| \1|; s| metahill/| core/metahill/|'
}

faults=$(
  includes_in core learners envs apps tests bench examples | while read -r file path; do
    [[ -f $path ]] || echo "$file includes $path, which does not exist"
  done
  while read -r module visible; do
    includes_in "$module" | while read -r file path; do
      [[ " $module $visible " == *" ${path%/*} "* ]] || echo "$file includes $path, but $module does not use it"
    done
  done <"$layers"
)
[[ -s $layers && -z $faults ]] || { echo "${faults:-no module is listed}" >&2; exit 1; }
