#!/usr/bin/env bash
# Usage: ./run_local.sh [CORPUS...] [options of `verbclasses run`]
# Counts, clusters and evaluates a corpus, or the bundled sample. Tables go to ./output.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
source "$root/tools/environment.sh"
prepare_environment ""
exec "$root/.venv/bin/python" -P -m verbclasses run --output output "$@"
