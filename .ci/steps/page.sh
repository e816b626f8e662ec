#!/usr/bin/env bash
# Lints and type-checks the page's scripts, then drives the page and Mermaid in headless Chromium.
set -euo pipefail
source .ci/tools.sh

apt_install chromium fonts-dejavu-core
command -v npm >/dev/null || conda_install "$TOOLS/node" nodejs=22
PATH=$PATH:$TOOLS/node/bin

# The packages stay outside the checkout, where `go test ./...` would walk through them.
checks=$TOOLS/page
mkdir -p "$checks"
cp internal/page/tooling/* "$checks"
npm install --prefix "$checks" --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error

"$checks/node_modules/.bin/eslint" --config "$checks/eslint.config.js" --max-warnings 0 internal/page/assets internal/findingspage/assets
# The two pages' scripts are served from one folder, and import each other there.
rm -rf "$checks/assets"
mkdir "$checks/assets"
cp internal/page/assets/*.js internal/findingspage/assets/*.js "$checks/assets"
"$checks/node_modules/.bin/tsc" --allowJs --checkJs --strict --noEmit --target es2022 --module es2022 \
	--lib es2023,dom,dom.iterable "$checks"/assets/*.js

MERMAID_JS=$checks/node_modules/mermaid/dist/mermaid.min.js go test -tags integration -count=1 -failfast ./internal/page
