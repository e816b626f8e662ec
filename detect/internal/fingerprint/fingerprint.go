// Package fingerprint gives a bug the same short name wherever it is seen.
//
// Fingerprints are stored and alerted on, so nothing here, nor what it uses of package names,
// may change without a new Version. They depend on no option and no rule.
package fingerprint

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// Version is the fingerprint_version of a report.
const Version = 1

// Of names a set of strings. Sort tells apart sets of different meaning.
func Of(sort string, parts []string) string {
	parts = slices.Clone(parts)
	slices.Sort(parts)
	sum := sha256.Sum256([]byte(sort + "\n" + strings.Join(slices.Compact(parts), "\n")))
	return hex.EncodeToString(sum[:8])
}

// Loop names a loop by its methods. Only simple class names and methods survive every format,
// and the JDK's frames differ between releases, so they count only where there is nothing else.
// Where a serializer's loop is the same for every model, the properties of its reference chain tell the bugs apart.
func Loop(members []call.Call, properties []string) string {
	var lambdas, jdk []string
	named := make([]string, 0, len(members))
	serializerOnly := true
	for _, c := range members {
		if names.Hidden(c) || names.Bridge(c.Method) {
			continue
		}
		class, method := names.StableClass(c.Class), names.StableMethod(c.Method)
		switch {
		case c.Class == "":
			named = append(named, path.Base(c.File))
		case names.Familiar(class) && !namesake(c.Class):
			jdk = appendJDK(jdk, class, method)
			continue
		case names.Lambda(method):
			lambdas = append(lambdas, class+"."+method)
		default:
			named = append(named, class+"."+method)
		}
		serializerOnly = serializerOnly && strings.Contains(c.Class, ".jackson.")
	}
	// Compilers disagree on the names of lambdas, so these count only by their class, if they can.
	parts := named
	for _, lambda := range lambdas {
		if len(named) > 0 {
			lambda = lambda[:strings.IndexByte(lambda, '.')] + ".lambda"
		}
		parts = append(parts, lambda)
	}
	if len(parts) == 0 {
		parts = jdk
	}
	if serializerOnly && len(properties) > 0 {
		return Of("reference-chain", properties)
	}
	return Of("loop", parts)
}

// namesake reports whether a class's package shows that it only shares its name with one of the JDK.
// A package that a logger has cut to initials shows nothing.
func namesake(class string) bool { return !names.JDK(class) && strings.IndexByte(class, '.') > 1 }

// These frames do one job in different ways from one JDK to the next.
const (
	shiftingClasses names.Set = "AccessController Unsafe ClassDefiner MethodAccessorGenerator System StringConcatHelper ArraysSupport"
	shiftingMethods names.Set = "hashCodeRange equalsRange equalsArrayList defineClass defineClass0 defineClass1 defineClass2 loadClassOrNull"
)

func appendJDK(parts []string, class, method string) []string {
	switch {
	case shiftingClasses.Has(names.Outer(class)), shiftingMethods.Has(method):
		return parts
	case strings.HasPrefix(class, "Pattern$") && strings.Contains(class, "CharProperty"):
		class = "Pattern$CharProperty"
	case class == "ArrayList":
		class = "AbstractList"
	}
	return append(parts, class+"."+method)
}

// NoLoop names an overflow that shows no loop. The top frames are chance,
// so the outermost ones that are not the JDK's have to do.
func NoLoop(outermostFirst []call.Call, properties []string) string {
	const most = 3
	if len(properties) > 0 {
		return Of("reference-chain", properties)
	}
	var parts []string
	for _, c := range outermostFirst {
		if len(parts) < most && !names.JDK(c.Class) && !names.Hidden(c) {
			parts = append(parts, names.StableClass(c.Class)+"."+names.StableMethod(c.Method))
		}
	}
	return Of("no-loop", parts)
}
