#!/usr/bin/env bash
# Fails if an object file has an instruction that turns a vector's lanes into addresses or flags, or
# a division. It prints those it finds.
set -euo pipefail

by_lane='gather|scatter|compress|expand|\)\{%k|\)(\{1to[0-9]+\})?,.*\{%k'
to_flags='kortest|ktest|vptest[[:space:]]|vtestp|movmsk|comis'
division='[[:space:]]i?div[bwlq]?[[:space:]]'

listing=$(objdump --disassemble --no-show-raw-insn "$@" | grep -E '^ +[0-9a-f]+:' | sed 's/<.*//')
grep -q zmm <<<"$listing" || { echo "There is no AVX-512 code in $*"; exit 1; }
! grep -E "$by_lane|$to_flags|$division" <<<"$listing"
