#!/usr/bin/env bash
# Feeds the command hostile input and input past its limits, each under a cap on memory,
# and runs the benchmark on small logs, which checks its counts.
set -euo pipefail
source .ci/tools.sh

apt_install time ripgrep
go test -tags integration -count 1 -timeout 20m -run '^TestLimits' ./cmd/whyloop
go run ./internal/bench -megabytes 20 -pairs 1
