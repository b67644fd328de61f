#!/usr/bin/env bash
# Looks in the compiled code for two causes of results that depend on the CPU: portable.sh EXACT ONCE
# Each argument is a file that lists object files. scripts/cross-check compares the results themselves.
set -euo pipefail
mapfile -t exact <"$1"
mapfile -t once <"$2"
calls() { nm --undefined-only --demangle --print-file-name "$@"; }

# What reaches a run calls none of libm's inexact functions, whose last bits vary.
inexact='a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma'
found=$(calls "${exact[@]}" | awk -v pattern="^($inexact)[fl]?$" '$NF ~ pattern')
[[ -z $found ]] || { printf 'Use the functions of metahill/simd in place of:\n%s\n' "$found" >&2; exit 1; }

# What a package compiles once hands no lanes to code that it compiles for each level.
found=$(calls "${once[@]}" | awk '/metahill::Pack(Mask|Group)?[^a-zA-Z]/ && !/metahill::makes</')
[[ -z $found ]] || { printf 'The command, and modules with NO_LANES, must not call:\n%s\n' "$found" >&2; exit 1; }
