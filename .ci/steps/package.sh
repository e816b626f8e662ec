#!/usr/bin/env bash
# Installs whyloop in each way that docs/install.md gives, and diagnoses a trace outside the checkout.
set -euo pipefail
source .ci/tools.sh
conda_install "$TOOLS/goreleaser" goreleaser=2
apt_install git

checkout=$PWD
module=$(go list -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp corpus/order-tostring/trace.txt "$work/"
cp -r corpus/order-tostring/src "$work/"

fail() {
	echo "package: $*" >&2
	exit 1
}

# diagnoses BINARY checks the main job, and the embedded rules and page that it needs.
diagnoses() (
	cd "$work"
	"$1" --source src trace.txt >report.txt
	grep -q 'tostring-cycle' report.txt || fail "$1 did not name the cause"
	grep -q 'src/com/example/shop/Order.java:' report.txt || fail "$1 did not show the source"
	"$1" --format html trace.txt >report.html
	grep -q '</html>' report.html || fail "$1 wrote no page"
	echo "ok: $("$1" --version) from ${1#"$work"/}"
)

"$TOOLS/goreleaser/bin/goreleaser" release --snapshot --clean --timeout 60m
arch=$(go env GOARCH)
for target in {linux,darwin}_{amd64,arm64}.tar.gz windows_{amd64,arm64}.zip linux_{amd64,arm64}.deb; do
	grep -q "_$target\$" dist/checksums.txt || fail "no package for $target"
done

mkdir "$work/archive"
tar -xzf dist/whyloop_*_linux_"$arch".tar.gz -C "$work/archive"
diagnoses "$work/archive/whyloop"
[[ -s $work/archive/docs/install.md ]] || fail "the archive lacks the docs"

# dpkg installs into a root of its own, so that the machine stays as it was.
mkdir -p "$work/deb/var/lib/dpkg"
PATH=$PATH:/usr/sbin:/sbin dpkg --root="$work/deb" --log=/dev/null --force-not-root --path-include='*' \
	--install dist/whyloop_*_linux_"$arch".deb >/dev/null
diagnoses "$work/deb/usr/bin/whyloop"
[[ $("$work/deb/usr/bin/whyloop" --version) == *SNAPSHOT* ]] || fail "the package does not know its version"
share=$work/deb/usr/share
zgrep -q -e '--clipboard' "$share/man/man1/whyloop.1.gz" || fail "the manual page lacks the flags"
for file in man/man1/whyloop-run.1.gz bash-completion/completions/whyloop zsh/vendor-completions/_whyloop fish/vendor_completions.d/whyloop.fish; do
	[[ -s $share/$file ]] || fail "the package lacks $file"
done

# The same settings as the release build let these two reuse its compiled packages.
export CGO_ENABLED=0 GOFLAGS=-trimpath
GOBIN=$work/from-clone go install ./cmd/whyloop
diagnoses "$work/from-clone/whyloop"

# By module path, Go takes what is committed, and refuses `replace` lines and unportable file names.
# Git fetches it from a local copy. A module cache of its own keeps this commit out of the user's,
# and takes the dependencies from there.
git init -q --bare "$work/remote.git"
git -C "$work/remote.git" fetch -q --update-shallow "$checkout" HEAD:refs/heads/main
git -C "$work/remote.git" symbolic-ref HEAD refs/heads/main
proxy=file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)
(
	cd "$work"
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$work/remote.git.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
	export GIT_ALLOW_PROTOCOL=file GOPRIVATE=$module GOSUMDB=off GOPROXY=${proxy%,direct} GOMODCACHE=$work/modules
	GOBIN=$work/from-module go install -modcacherw "$module/cmd/whyloop@main"
)
diagnoses "$work/from-module/whyloop"
