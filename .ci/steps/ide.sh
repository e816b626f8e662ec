#!/usr/bin/env bash
# The paste prompt in a pseudo-terminal, the clipboard on an X server, and `run` on real JDKs.
set -euo pipefail
source .ci/tools.sh
apt_install xvfb xclip liblombok-java

for version in 8 17 25; do
	variable=JAVA${version}_HOME
	[[ -n ${!variable:-} ]] && continue
	prefix=$TOOLS/jdk-$version
	conda_install "$prefix" "openjdk=$version"
	[[ -d $prefix/lib/jvm ]] && prefix+=/lib/jvm
	export "$variable=$prefix"
done

go test -tags integration -count 1 -run '^Test(Prompt|Clipboard|RunJVM)' ./cmd/whyloop
