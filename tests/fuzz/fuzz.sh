#!/usr/bin/env bash
# fuzz.sh NAME [LIBFUZZER-ARGUMENT...] runs ./fuzz_NAME on its seeds, and leaves them unchanged.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
seeds=("$here/seeds/$1"/*)
IFS=,
export G_DEBUG=fatal-warnings G_SLICE=always-malloc UBSAN_OPTIONS=print_stacktrace=1
exec "./fuzz_$1" "-seed_inputs=${seeds[*]}" "-artifact_prefix=$1-" -timeout=20 -verbosity=0 \
    -print_funcs=0 -print_final_stats=1 "${@:2}"
