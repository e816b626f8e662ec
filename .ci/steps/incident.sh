#!/usr/bin/env bash
# The Collector processor, the Spark job, and whyloop among real incident tools, all on loopback.
set -euo pipefail
source .ci/tools.sh

apt_install default-jdk-headless prometheus-alertmanager procps
conda_install "$TOOLS/spark" python=3.11 pyspark=4.1 ruff=0.16 mypy=2.3
use_linter
go_install go.opentelemetry.io/collector/cmd/builder@v0.165.0
export PATH="$TOOLS/spark/bin:$PATH"

(
	cd integrations/spark
	ruff check --no-cache
	ruff format --no-cache --check
	mypy --cache-dir "$TOOLS/mypy" whyloop_job.py
)
(
	cd integrations/otelcol/whyloopprocessor
	golangci-lint run --allow-serial-runners ./...
	go vet ./...
	go test ./...
)
(
	cd integrations/otelcol
	builder --config builder.yaml
)

go test -tags integration -count=1 -skip OnCall ./integrations
go test -tags integration -run '^$' -bench Ingest -benchtime 20x ./integrations
