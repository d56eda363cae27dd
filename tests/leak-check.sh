#!/bin/bash
# Runs a test under the sanitizers. GLib has no frame pointers, so only slow unwinding can tell its own leaks
# (leaks.supp) from ours. That takes five times as long, so it is kept for a second run, after a leak is seen.
set -u
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

"$@" >"$out/stdout" 2>"$out/stderr"
status=$?
if [ $status != 0 ] && grep -q 'LeakSanitizer: detected' "$out/stderr"; then
  ASAN_OPTIONS=${ASAN_OPTIONS:-}:fast_unwind_on_malloc=0:malloc_context_size=10 "$@"
  exit
fi
cat "$out/stdout"
cat "$out/stderr" >&2
exit $status
