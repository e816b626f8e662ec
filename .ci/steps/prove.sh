#!/usr/bin/env bash
# `run --prove` on real JDKs, and on real Maven and Gradle builds.
# Given arguments, passes those to `go test` instead: .ci/steps/prove.sh -run '^$' -bench Prove -benchtime 5x
set -euo pipefail
source .ci/tools.sh

use_jdks 8 17 25
apt_install default-jdk-headless maven
conda_install "$TOOLS/gradle" gradle=9.3 openjdk=17 actionlint

# The builds download their libraries, so they run on Debian's JDK, which trusts the system's certificates.
export PATH="$PATH:$TOOLS/gradle/bin" JAVA_HOME=/usr/lib/jvm/default-java
(($#)) || set -- -run '^TestProve'
go test -tags integration -count 1 -timeout 30m "$@" ./cmd/whyloop
