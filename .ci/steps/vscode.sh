#!/usr/bin/env bash
# Lints and packages the VS Code extension, installs it in code-server, and drives that with Chromium.
set -euo pipefail
source .ci/tools.sh

apt_install chromium fonts-dejavu-core
conda_install "$TOOLS/code-server" code-server=4.114 # with Node.js 22
use_jdks 21

# The build stays outside the checkout. Its screenshots are left in $work/results.
work=$TOOLS/vscode
mkdir -p "$work"
rm -rf "$work"/{src,webview,test,out,results}
tar -C integrations/vscode --exclude node_modules -c . | tar -C "$work" -x
go build -o "$work/bin/whyloop" ./cmd/whyloop
export PATH=$work/bin:$JAVA21_HOME/bin:$TOOLS/code-server/bin:$PATH WHYLOOP_CORPUS=$PWD/corpus

cd "$work"
npm install --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel error
npm run --silent lint
npm run --silent package
npm test --silent
