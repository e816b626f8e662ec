#!/usr/bin/env bash
# Lints and builds the Eclipse plug-in, installs its zip in a real Eclipse, and drives that under Xvfb.
set -euo pipefail
source .ci/tools.sh

apt_install default-jdk-headless maven xvfb xauth libgtk-3-0 fonts-dejavu-core
use_jdks 21

work=$TOOLS/eclipse
go build -o "$work/bin/whyloop" ./cmd/whyloop
export PATH=$work/bin:$PATH MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1"

integrations/eclipse/build.sh "$work"
mvn --batch-mode --quiet --file integrations/eclipse/pom.xml -Dwork="$work" pmd:check
xvfb-run --auto-servernum --server-args '-screen 0 1500x1000x24' integrations/eclipse/test/run.sh "$work"

# What this Eclipse's Copy Stack gives is read as the stored samples are.
COPIED_STACKS=$work/results go test -count 1 -run CopyStack ./corpus
