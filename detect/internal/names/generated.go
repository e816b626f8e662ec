package names

import (
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// Hidden reports whether a frame comes and goes with the JDK, the dump tool or the warmth of
// the code: a lambda class, a method handle or a reflection accessor.
func Hidden(c call.Call) bool {
	simple := c.Simple()
	switch {
	case simple == "Lambda", simple != "" && isDigit(simple[0]):
		return true
	case !synthetic(c.Class):
	case strings.Contains(c.Class, "$$Lambda"):
		return true
	case strings.HasPrefix(simple, "LambdaForm$"), strings.HasSuffix(simple, "$Holder") && handleHolders.Starts(simple):
		return true
	}
	return strings.Contains(simple, "Accessor") && accessors.Starts(simple)
}

const (
	handleHolders Set = "Invokers$ DirectMethodHandle$ DelegatingMethodHandle$"
	accessors     Set = `GeneratedMethodAccessor GeneratedConstructorAccessor GeneratedSerializationConstructorAccessor
		NativeMethodAccessorImpl NativeConstructorAccessorImpl DelegatingMethodAccessorImpl
		DelegatingConstructorAccessorImpl DirectMethodHandleAccessor DirectConstructorHandleAccessor`

	// What follows one of these marks in a class name differs from run to run.
	proxyMarks Set = `$$EnhancerBy $$FastClassBy $$SpringCGLIB $ByteBuddy$ $MockitoMock$ $HibernateProxy
		_$$_jvst _$$_javassist $Proxy$_$$_Weld _ClientProxy _Subclass`
	helperMarks Set = "$auxiliary$ $$ExternalSynthetic $AjcClosure"
	methodMarks Set = "$accessor$ $original$ _aroundBody"
	mixinKinds  Set = "handler redirect modify args constant localvar wrapOperation wrapMethod modifyExpressionValue modifyReturnValue"
)

// synthetic is the quick test that most names fail: compilers and generators mark theirs with $ or _.
func synthetic(name string) bool {
	return strings.IndexByte(name, '$') >= 0 || strings.IndexByte(name, '_') >= 0
}

// Proxy reports whether a class is a proxy or mock that was generated at run time.
func Proxy(class string) bool {
	simple := call.SimpleName(class)
	return strings.HasPrefix(simple, "$Proxy") || synthetic(simple) && proxyMarks.Within(simple)
}

// Generated reports whether a frame has no source of its own to open.
func Generated(c call.Call) bool {
	return Hidden(c) || Proxy(c.Class) || synthetic(c.Class) && helperMarks.Within(c.Class) || Bridge(c.Method) ||
		strings.Contains(c.Method, "$accessor$") || c.File == "<generated>" || c.File == ".dynamic"
}

// Bridge reports whether a compiler made the method only to reach another.
func Bridge(method string) bool {
	return strings.HasPrefix(method, "access$") || strings.HasSuffix(method, "$default") ||
		strings.HasSuffix(method, "$adapted") || strings.HasPrefix(method, "$r8$lambda$") || strings.HasPrefix(method, "-$$Nest$")
}

// Lambda reports whether a method is the body of a lambda.
func Lambda(method string) bool {
	return strings.HasPrefix(method, "lambda$") || strings.Contains(method, "$lambda") || strings.HasPrefix(method, "$anonfun$")
}

// Mixin returns the mod that injected a method such as handler$zza000$shopmod$onTick, if it names one.
func Mixin(method string) (mod string, ok bool) {
	parts := strings.Split(method, "$")
	if len(parts) < 3 || !mixinKinds.Has(parts[0]) || len(parts[1]) != 6 {
		return "", false
	}
	if len(parts) > 3 {
		mod = parts[2]
	}
	return mod, true
}

// Proxied returns the simple name of the class that a generated class stands in for.
func Proxied(class string) string {
	simple := call.SimpleName(class)
	before, _ := cutAtMark(simple, proxyMarks)
	return before
}

// StableClass returns a simple class name without the parts that differ between runs and builds.
func StableClass(class string) string {
	simple := call.SimpleName(class)
	if synthetic(simple) && !strings.HasPrefix(simple, "$Proxy") {
		if before, marked := cutAtMark(simple, proxyMarks+" "+helperMarks); marked {
			return before + "$generated"
		}
	}
	number := 0
	for number < len(simple) && simple[number] != '_' && !isDigit(simple[number]) {
		number++
	}
	switch stem := simple[:number]; stem {
	case "$Proxy", "Script", "script", "Script$Recompilation$", "GeneratedEventExecutor":
		return stem // generators number these whole classes; elsewhere a number is part of the name
	case "Ex":
		if strings.HasPrefix(class, "spel.") {
			return stem
		}
	}
	return withoutCounters(simple)
}

// StableMethod returns a method name without the parts that differ between runs and builds.
func StableMethod(method string) string {
	if !synthetic(method) {
		return method
	}
	if _, ok := Mixin(method); ok {
		parts := strings.SplitN(method, "$", 3)
		return parts[0] + "$" + parts[2]
	}
	if before, marked := cutAtMark(method, methodMarks); marked {
		return before
	}
	if name, ok := strings.CutPrefix(method, "lambda$"); ok {
		name, _, _ = strings.Cut(name, "$") // serializable lambdas carry a hash too
		return withoutCounters("lambda$" + name)
	}
	return withoutCounters(method)
}

func cutAtMark(name string, marks Set) (before string, marked bool) {
	if !synthetic(name) { // as every mark is
		return name, false
	}
	end := len(name)
	for mark := range strings.FieldsSeq(string(marks)) {
		if at := strings.Index(name, mark); at >= 0 {
			end = min(end, at)
		}
	}
	return name[:end], end < len(name)
}

// withoutCounters drops the numbers that compilers count with. One after a plain
// underscore is kept: in a game's class_310 or func_70097_a it is the whole name.
func withoutCounters(name string) string {
	const counted Set = "$ __ _closure $eval Serializer_ Deserializer_ ASMEventHandler_ doConsume_ Stage"
	if !synthetic(name) {
		return name
	}
	var kept strings.Builder
	for i := range len(name) {
		if !isDigit(name[i]) || !counted.Ends(kept.String()) {
			kept.WriteByte(name[i])
		}
	}
	return kept.String()
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
