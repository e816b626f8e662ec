#!/usr/bin/env bash
# `attach` and the exception log on real JDKs, `run` on real Maven and Gradle builds, and the GitHub Actions recipe.
set -euo pipefail
source .ci/tools.sh

use_jdks 8 17 25
use_builds
conda_install "$TOOLS/actionlint" actionlint
PATH=$PATH:$TOOLS/actionlint/bin

go test -tags integration -count 1 -timeout 20m -run '^Test(Attach|ExceptionLog|Build)' ./cmd/whyloop
