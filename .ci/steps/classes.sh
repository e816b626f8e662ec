#!/usr/bin/env bash
# Reads every class of a JDK, of a Spring Boot application and of the Kotlin and Scala compilers, and compares a sample with javap.
# Then diagnoses programs from three versions of javac, fuzzes the reader, and measures a class path of 200 jars.
set -euo pipefail
source .ci/tools.sh

apt_install default-jdk-headless maven time unzip
use_jdks 8 17 25
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

data=internal/bytecode/testdata
export BOOT_JAR=$work/boot/target/shop-1.0.jar COMPILER_JARS=$work/compilers
cp -r "$data/boot" "$work"
maven() { MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1" mvn -B -q "$@"; }
maven -f "$work/boot" -Dmaven.test.skip package
maven -f "$data/compilers" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DoutputDirectory="$COMPILER_JARS"

go test -tags integration -count 1 -timeout 30m -run 'EveryClassOf|FromEachCompiler|^TestClassesOf' \
	./internal/classfile ./internal/bytecode ./cmd/whyloop
go test -run '^$' -fuzz FuzzParse -fuzztime 20000x -fuzzminimizetime 0 ./internal/classfile

# The application's jars are copied until there are 199, and the loop's own comes last, so that all are searched.
mkdir "$work/lib"
unzip -qj "$BOOT_JAR" 'BOOT-INF/lib/*.jar' -d "$work/real"
jars=("$work"/real/*.jar)
for i in {1..199}; do
	ln "${jars[i % ${#jars[@]}]}" "$work/lib/library-$i.jar"
done
cp "$data/programs.jar" "$work/lib/programs.jar"
unzip -p "$data/programs.jar" traces/mapEntry.txt >"$work/trace.txt"
go build -o "$work/whyloop" ./cmd/whyloop
for _ in {1..5}; do
	/usr/bin/time -f '200 jars: %e s, of CPU %U + %S s, %M KB' "$work/whyloop" --classpath "$work/lib/*" "$work/trace.txt" >"$work/report.txt"
	grep -q 'Themes.byTenant' "$work/report.txt"
done
