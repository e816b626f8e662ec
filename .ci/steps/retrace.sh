#!/usr/bin/env bash
# Holds --mapping to R8's own Retrace, on a mapping that R8 writes and on one of unusual rows.
set -euo pipefail
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

apt_install default-jdk-headless maven libcommons-lang3-java
use_jdks 17

version=8.5.35
export R8_JAR=$TOOLS/r8-$version.jar
if [[ ! -f $R8_JAR ]]; then
	mvn -q -B org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy "-Dartifact=com.android.tools:r8:$version" "-DoutputDirectory=$TOOLS"
fi

go test -tags integration -count 1 -timeout 15m -v ./detect/internal/retrace
