# shellcheck shell=bash
# Installers shared by the CI steps. Each does nothing when its tool is already there.

TOOLS=${WHYLOOP_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/whyloop-ci}
mkdir -p "$TOOLS/bin"
export TOOLS PATH="$TOOLS/bin:$PATH"

# apt_install PACKAGE... installs Debian packages without starting their services.
apt_install() {
	local package missing=() as_root=()
	for package in "$@"; do
		dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || as_root=(sudo)
	local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive RUNLEVEL=1 apt-get -qq -o DPkg::Lock::Timeout=600)
	"${apt[@]}" update
	"${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_install DIR PACKAGE... makes an environment of conda-forge packages in DIR.
conda_install() {
	local prefix=$1
	shift
	[[ -f $prefix/.installed && $(<"$prefix/.installed") == "$*" ]] && return 0
	if ! command -v micromamba >/dev/null; then
		echo "micromamba is needed to install $*: see https://mamba.readthedocs.io" >&2
		return 1
	fi
	micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$@"
	echo "$*" >"$prefix/.installed"
}

# go_install PACKAGE@VERSION builds a Go tool into $TOOLS/bin.
go_install() {
	local stamp=$TOOLS/bin/.${1//\//_}
	[[ -f $stamp ]] && return 0
	GOBIN=$TOOLS/bin go install "$1"
	touch "$stamp"
}

# use_linter installs golangci-lint ready built, since building it takes minutes.
use_linter() {
	conda_install "$TOOLS/linter" golangci-lint=2.12.2
	PATH=$TOOLS/linter/bin:$PATH
}

# use_jdks VERSION... exports JAVA<VERSION>_HOME for each, and installs those that are not set.
use_jdks() {
	local version variable prefix
	for version in "$@"; do
		variable=JAVA${version}_HOME
		[[ -n ${!variable:-} ]] && continue
		prefix=$TOOLS/jdk-$version
		conda_install "$prefix" "openjdk=$version"
		# conda-forge puts JDK 8 at the prefix itself, and later ones below it.
		[[ -d $prefix/lib/jvm ]] && prefix+=/lib/jvm
		export "$variable=$prefix"
	done
}

# use_builds installs Maven and Gradle, and exports GRADLE_HOME.
# Builds download their libraries, so they run on Debian's JDK, which trusts the system's certificates.
use_builds() {
	apt_install default-jdk-headless maven
	conda_install "$TOOLS/gradle" gradle=9.3.1 openjdk=17
	export GRADLE_HOME=$TOOLS/gradle/share/gradle-9.3.1 JAVA_HOME=/usr/lib/jvm/default-java
	PATH=$GRADLE_HOME/bin:$PATH
}
