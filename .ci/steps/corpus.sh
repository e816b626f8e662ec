#!/usr/bin/env bash
# Runs every program of the corpus, broken and fixed, on the JDK that its case names.
# Given a command, runs that instead with the same JDKs and jars: .ci/steps/corpus.sh go run ./corpus/remake
set -euo pipefail
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

apt_install libaopalliance-java libasm-java libcommons-lang3-java libcommons-logging-java libfreemarker-java \
	libgoogle-gson-java libguava-java libjackson2-databind-java libjetty9-java liblog4j1.2-java \
	libservlet-api-java libslf4j-java libspring-aop-java

use_jdks 8 11 17 21 25

(($#)) || set -- go test -tags integration -count 1 -timeout 30m -run 'RealJVMs|FixedTwins' ./corpus
"$@"
