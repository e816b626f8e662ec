#!/usr/bin/env bash
# Talks to `whyloop mcp` with the protocol's official TypeScript client.
set -euo pipefail
source .ci/tools.sh

conda_install "$TOOLS/node" nodejs=22
checks=$TOOLS/mcp
mkdir -p "$checks"
go build -o "$checks/bin/whyloop" ./cmd/whyloop
cp internal/mcp/client/* "$checks"
export PATH=$checks/bin:$TOOLS/node/bin:$PATH WHYLOOP_CORPUS=$PWD/corpus

cd "$checks"
npm install --prefer-offline --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error
node_modules/.bin/eslint --max-warnings 0
node --test --test-reporter spec client.test.ts
