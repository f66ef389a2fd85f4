# shellcheck shell=bash
# What the scripts beside this one check with.

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Takes an exit code, a pattern that the whole output must match, and a command.
expect() {
  local code=0 output
  output=$("${@:3}" 2>&1) || code=$?
  # shellcheck disable=SC2053
  [[ $code == "$1" && $output == $2 ]] || fail "${*:3} should give $1 and $2, but gave $code and:"$'\n'"$output"
}

# Takes a number of seconds, and a command to repeat until it succeeds.
await() {
  local end=$((SECONDS + $1))
  until "${@:2}" &>/dev/null; do
    ((SECONDS < end)) || fail "Waited $1 s for: ${*:2}"
    sleep 0.2
  done
}
