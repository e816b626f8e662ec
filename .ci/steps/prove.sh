#!/usr/bin/env bash
# `run --prove` on real JDKs, and on real Maven and Gradle builds.
# Given arguments, passes those to `go test` instead: .ci/steps/prove.sh -run '^$' -bench Prove -benchtime 5x
set -euo pipefail
source .ci/tools.sh

use_jdks 8 17 25
use_builds

(($#)) || set -- -run '^TestProve'
go test -tags integration -count 1 -timeout 30m "$@" ./cmd/whyloop
