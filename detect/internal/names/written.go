package names

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// Throwable reports whether a simple class name reads as a throwable's.
func Throwable(simple string) bool {
	return strings.HasSuffix(simple, "Exception") || strings.HasSuffix(simple, "Error") || strings.HasSuffix(simple, "Throwable")
}

// Anonymous reports whether a simple class name is that of an anonymous class.
func Anonymous(simple string) bool {
	at := strings.LastIndexByte(simple, '$')
	return at > 0 && at+1 < len(simple) && isDigit(simple[at+1])
}

// LambdaOwner returns the method that a lambda is written in: total for lambda$total$0, total$lambda$0 or $anonfun$total$1.
func LambdaOwner(method string) (string, bool) {
	rest, ok := strings.CutPrefix(method, "lambda$")
	if !ok {
		rest, ok = strings.CutPrefix(method, "$anonfun$")
	}
	if !ok {
		rest, ok = method, strings.Contains(method, "$lambda")
	}
	owner, _, numbered := strings.Cut(rest, "$")
	return owner, ok && numbered && owner != "" && owner != "null"
}

// Enclosing returns the name of the method that a call's code is written in. That differs from its own for
// a lambda, for the classes that Kotlin and Scala make of one, and for the invoke that Clojure adds to a function.
func Enclosing(c call.Call) string {
	if owner, ok := LambdaOwner(c.Method); ok {
		return c.Class + "." + owner
	}
	if class, rest, ok := strings.Cut(c.Class, "$$anonfun$"); ok {
		owner, _, _ := strings.Cut(rest, "$")
		return class + "." + owner
	}
	if c.Method == "invoke" && strings.Contains(c.Simple(), "$") && !strings.HasSuffix(c.File, ".kt") {
		return c.Class + ".invokeStatic"
	}
	return c.Name()
}

// After reports whether a field is named after a class, as post and parentPost are after Post or BlogPost.
func After(field, class string) bool {
	fieldWords, classWords := Words(field), slices.DeleteFunc(Words(class), Set("entity dto model impl").Has)
	return len(fieldWords) > 0 && len(classWords) > 0 && fieldWords[len(fieldWords)-1] == classWords[len(classWords)-1]
}
