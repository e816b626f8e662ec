#!/usr/bin/env bash
# Usage: build.sh JAVA_HOME OUT.jar [JAVAC_FLAG]...
# Compiles the programs, makes each overflow, and packs the classes with their traces.
# With COMPILER_JARS set to the jars of compilers/pom.xml, Kotlin and Scala are included: that is how programs.jar is made.
set -euo pipefail
bin=$1/bin out=$(realpath "$2")
shift 2
cd "$(dirname "$0")/src"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/traces"
java=("$bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

sources=(Runner.java Targets.java Lazies.java Walks.java)
programs=(com.acme.targets.Targets com.acme.lazies.Lazies com.acme.walks.Walks)
if [[ -x $bin/jpackage ]]; then # Java 17 or later
	sources+=(Records.java) programs+=(com.acme.records.Records)
fi
"$bin/javac" -J-XX:TieredStopAtLevel=1 -nowarn -d "$work" "$@" "${sources[@]}"

path=$work
if [[ -n ${COMPILER_JARS:-} ]]; then
	path+=:$(echo "$COMPILER_JARS"/kotlin-stdlib-*.jar):$(echo "$COMPILER_JARS"/scala-library-*.jar)
	"${java[@]}" -cp "$COMPILER_JARS/*" org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -nowarn -no-stdlib -no-reflect -cp "$path" -d "$work" Programs.kt
	"${java[@]}" -cp "$COMPILER_JARS/*" scala.tools.nsc.Main -nowarn -cp "$path" -d "$work" Programs.scala
	programs+=(com.acme.kt.ProgramsKt com.acme.sc.Programs)
fi

"${java[@]}" -Xss512k -cp "$path" Runner "$work/traces" "${programs[@]}"
"$bin/jar" cfM "$out" -C "$work" com -C "$work" traces
