#!/usr/bin/env bash
# Usage: ./run_tests.sh [options of pytest]
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
source "$root/tools/environment.sh"
prepare_environment dev
cd "$root"
exec .venv/bin/python -m pytest "$@"
