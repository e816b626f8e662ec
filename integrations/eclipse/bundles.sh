# shellcheck shell=bash
# Gets the bundles of Eclipse from Maven Central into $work/bundles, and runs p2 from them.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
mkdir -p "${1:-$here/build}"
work=$(cd "${1:-$here/build}" && pwd)
bundles=$work/bundles/plugins
jdk=${JAVA21_HOME:+$JAVA21_HOME/bin/}
java=("${jdk}java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

# Eclipse asks for Batik as a bundle, and Maven Central has it only as plain jars.
wrap_batik() (
	mkdir "$work/bundles/batik"
	cd "$work/bundles/batik"
	mv "$bundles"/{batik-*,xml-apis-ext-*,xmlgraphics-commons-*}.jar .
	local jars=(*.jar)
	cat >MANIFEST.MF <<-END
		Bundle-ManifestVersion: 2
		Bundle-SymbolicName: org.apache.batik.css
		Bundle-Version: 1.19.0
		Bundle-ClassPath: $(IFS=, && echo "${jars[*]}")
		Export-Package: org.apache.batik.css.parser,org.w3c.css.sac;version=1.3.0,org.w3c.css.sac.helpers;version=1.3.0
	END
	jar --create --file "$bundles/org.apache.batik.css.jar" --manifest MANIFEST.MF "${jars[@]}"
)

configure_p2() {
	local bundle list=
	for bundle in "$bundles"/*.jar; do
		case ${bundle##*/} in
		org.eclipse.osgi-*) ;;
		org.apache.felix.scr-* | org.eclipse.equinox.common-* | org.eclipse.core.runtime-*) list+="reference:file:$bundle@2:start," ;;
		*) list+="reference:file:$bundle," ;;
		esac
	done
	mkdir -p "$work/bundles/configuration"
	printf 'osgi.framework=file:%s\nosgi.bundles=%s\n' "$bundles"/org.eclipse.osgi-*.jar "$list" >"$work/bundles/configuration/config.ini"
}

# p2 APPLICATION ARG... runs one of p2's command-line applications, and shows its output only if it fails.
p2() {
	"${java[@]}" -jar "$bundles"/org.eclipse.equinox.launcher-*.jar -configuration "$work/bundles/configuration" \
		-data @none -consoleLog -application "org.eclipse.equinox.p2.$1" "${@:2}" >"$work/p2.log" 2>&1 && return
	cat "$work/p2.log" >&2
	return 1
}

# compile DIR JAR makes a bundle of a directory with src, META-INF and plugin.xml.
compile() {
	local classes=$work/classes/${1##*/}
	rm -rf "$classes"
	find "$1/src" -name '*.java' -exec "${jdk}javac" --release 17 -encoding UTF-8 -proc:none -Xlint:all,-path -Werror \
		-classpath "$bundles/*:$work/bundles/jdimodel.jar" -d "$classes" {} +
	jar --create --file "$2" --manifest "$1/META-INF/MANIFEST.MF" -C "$1" plugin.xml -C "$classes" .
}

if ! cmp -s "$here/pom.xml" "$work/bundles/pom.xml"; then
	rm -rf "$work/bundles"
	mvn --batch-mode --quiet --file "$here/pom.xml" -Dwork="$work" dependency:copy-dependencies
	wrap_batik
	(cd "$work/bundles" && jar --extract --file plugins/org.eclipse.jdt.debug-*.jar jdimodel.jar)
	configure_p2
	cp "$here/pom.xml" "$work/bundles/"
fi
