#!/usr/bin/env bash
# build.sh [DIR] builds the plug-in's update site as DIR/whyloop-eclipse.zip.
# It needs Maven, and JDK 21 or later on the PATH or in JAVA21_HOME.
set -euo pipefail
# shellcheck source=integrations/eclipse/bundles.sh
source "$(dirname "$0")/bundles.sh"

site=$work/site
rm -rf "$site"
mkdir -p "$site"/{parts/plugins,parts/features,repository}
compile "$here/plugin" "$site/parts/plugins/whyloop.eclipse_1.0.0.jar"
jar --create --no-manifest --file "$site/parts/features/whyloop.feature_1.0.0.jar" -C "$here/site" feature.xml
cp "$here/site/site.xml" "$site/parts/"
cp "$bundles"/gson-*.jar "$site/parts/plugins/" # installed only where Eclipse lacks it

p2 publisher.UpdateSitePublisher -source "$site/parts" -publishArtifacts \
	-metadataRepository "file:$site/repository" -artifactRepository "file:$site/repository"
jar --create --no-manifest --file "$work/whyloop-eclipse.zip" -C "$site/repository" .
echo "built $work/whyloop-eclipse.zip"
