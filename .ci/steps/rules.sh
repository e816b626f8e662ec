#!/usr/bin/env bash
# Runs the program of each built-in rule, and its fixed twin, with the real libraries.
# With -update, runs only those that changed and stores their traces. With -only REGEXP, runs those that match.
set -euo pipefail
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

use_builds
use_jdks 8 17 25

go test -tags integration -count 1 -timeout 40m -run TwinsEnd ./detect/internal/rules/programs "$@"
