#!/usr/bin/env bash
# A Spring Boot application under the OpenTelemetry Java agent pages through whyloop and a real Alertmanager, all on loopback.
set -euo pipefail
source .ci/tools.sh

apt_install default-jdk-headless maven prometheus-alertmanager
go test -tags integration -count=1 -run OnCall ./integrations
