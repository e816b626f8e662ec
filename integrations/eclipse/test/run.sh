#!/usr/bin/env bash
# run.sh [DIR] installs DIR/whyloop-eclipse.zip in a real Eclipse and drives it, with whyloop on the PATH.
# It needs a display. Screenshots and what Copy Stack gave are left in DIR/results.
set -euo pipefail
# shellcheck source=integrations/eclipse/bundles.sh
source "$(dirname "$0")/../bundles.sh"

eclipse=$work/run/eclipse
repository=file:$work/run/repository

install() {
	p2 director -destination "$eclipse" -profile test -p2.os linux -p2.ws gtk -p2.arch x86_64 -repository "$1" -installIU "$2"
}

# product lists every bundle as one product, so that p2 manages this Eclipse as it does a downloaded one.
product() {
	echo '<product uid="workbench" version="1.0.0" application="org.eclipse.ui.ide.workbench" includeLaunchers="false"><plugins>'
	sed -n "s/.*<artifact classifier='osgi.bundle' id='\([^']*\)'.*/<plugin id='\1'\/>/p" "$work/run/repository/artifacts.xml" |
		grep -v com.google.gson # the plug-in's zip must bring it
	echo '</plugins><configurations>'
	printf '<plugin id="%s" autoStart="true" startLevel="%s"/>\n' org.eclipse.equinox.simpleconfigurator 1 \
		org.apache.felix.scr 2 org.eclipse.equinox.common 2 org.eclipse.equinox.event 2 org.eclipse.core.runtime 4
	echo '</configurations></product>'
}

rm -rf "$work/run" "$work/results"
mkdir -p "$work/run/tests/plugins" "$work/results"
compile "$here/test" "$work/run/tests/plugins/tests.jar"
publish=(-metadataRepository "$repository" -artifactRepository "$repository" -append -publishArtifacts)
p2 publisher.FeaturesAndBundlesPublisher "${publish[@]}" -source "$work/bundles" \
	-bundles "$(printf '%s,' "$bundles"/*.jar)$work/run/tests/plugins/tests.jar"
product >"$work/run/workbench.product"
p2 publisher.ProductPublisher "${publish[@]}" -productFile "$work/run/workbench.product" -flavor tooling -configs gtk.linux.x86_64
install "$repository" workbench
install "jar:file:$work/whyloop-eclipse.zip!/" whyloop.feature.feature.group

timeout 600 "${java[@]}" -Dwhyloop.corpus="$here/../../corpus" -Dwhyloop.results="$work/results" -Duser.home="$work/run" \
	-jar "$eclipse"/plugins/org.eclipse.equinox.launcher_*.jar -data "$work/run/workspace" \
	-pluginCustomization "$here/test/preferences.ini" -consoleLog -nosplash
grep -q '^[1-9][0-9]* passed, 0 failed$' "$work/results/summary.txt"
