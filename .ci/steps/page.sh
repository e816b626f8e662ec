#!/usr/bin/env bash
# Lints and type-checks the page's scripts, then drives the page and Mermaid in headless Chromium, and its main path in Firefox.
set -euo pipefail
source .ci/tools.sh

apt_install chromium firefox-esr fonts-dejavu-core
conda_install "$TOOLS/node" nodejs=22
PATH=$TOOLS/node/bin:$PATH

# The packages stay outside the checkout, where `go test ./...` would walk through them.
checks=$TOOLS/page
mkdir -p "$checks"
cp internal/page/tooling/* "$checks"
npm install --prefix "$checks" --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error

"$checks/node_modules/.bin/eslint" --config "$checks/eslint.config.js" --max-warnings 0 internal/page/assets internal/findingspage/assets internal/page/tooling
# The two pages' scripts are served from one folder, and import each other there.
rm -rf "$checks/assets"
mkdir "$checks/assets"
cp internal/page/assets/*.js internal/findingspage/assets/*.js "$checks/assets"
"$checks/node_modules/.bin/tsc" --allowJs --checkJs --strict --noEmit --target es2022 --module es2022 \
	--lib es2023,dom,dom.iterable "$checks"/assets/*.js
(cd "$checks" && node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2022 --module nodenext --types node firefox.js)

PAGE_TOOLS=$checks go test -tags integration -count=1 -failfast ./internal/page
