#!/usr/bin/env bash
# `attach` and the exception log on real JDKs, `run` on real Maven and Gradle builds, and the GitHub Actions recipe.
set -euo pipefail
source .ci/tools.sh

use_jdks 8 17 25
apt_install default-jdk-headless maven
conda_install "$TOOLS/gradle" gradle=9.3 openjdk=17 actionlint

# The builds download their libraries, so they run on Debian's JDK, which trusts the system's certificates.
export PATH="$PATH:$TOOLS/gradle/bin" JAVA_HOME=/usr/lib/jvm/default-java
go test -tags integration -count 1 -timeout 20m -run '^Test(Attach|ExceptionLog|Build)' ./cmd/whyloop
