#!/usr/bin/env bash
# The paste prompt in a pseudo-terminal, the clipboard on an X server, and `run` on real JDKs.
set -euo pipefail
source .ci/tools.sh
apt_install xvfb xclip liblombok-java

use_jdks 8 17 25

go test -tags integration -count 1 -run '^Test(Prompt|Clipboard|RunJVM)' ./cmd/whyloop
