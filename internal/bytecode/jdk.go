package bytecode

import (
	"slices"
	"strings"
	"unicode"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
)

// A words value is a list of names, with spaces between them.
type words string

func (w words) has(name string) bool { return w.any(func(word string) bool { return word == name }) }

func (w words) starts(name string) bool {
	return w.any(func(word string) bool { return strings.HasPrefix(name, word) })
}

// opens reports whether a name's first word is in the list, as read is in readLine but not in ready.
func (w words) opens(name string) bool {
	return w.any(func(word string) bool {
		rest, ok := strings.CutPrefix(name, word)
		return ok && (rest == "" || unicode.IsUpper(rune(rest[0])))
	})
}

func (w words) within(name string) bool {
	return w.any(func(word string) bool { return strings.Contains(name, word) })
}

func (w words) any(holds func(string) bool) bool {
	for word := range strings.FieldsSeq(string(w)) {
		if holds(word) {
			return true
		}
	}
	return false
}

// The JDK's classes are not read, so these lists say what its methods do.
const (
	jdkPackages words = "java. jdk. sun. com.sun.proxy. javax.swing. javax.security. javax.naming. javax.management."

	// The methods of these change nothing, and give the same result for the same operands.
	valueClasses words = `java.lang.String java.lang.Integer java.lang.Long java.lang.Double java.lang.Float java.lang.Short
		java.lang.Byte java.lang.Character java.lang.Boolean java.math.BigDecimal java.math.BigInteger java.util.UUID
		java.time.LocalDate java.time.LocalTime java.time.LocalDateTime java.time.ZonedDateTime java.time.OffsetDateTime
		java.time.Instant java.time.Duration java.time.Period java.time.YearMonth java.time.Year java.time.DayOfWeek java.time.Month`
	pureClasses words = `java.lang.Math java.lang.Enum java.lang.Class java.lang.Record java.util.Objects java.util.Optional
		java.util.Locale java.util.stream. kotlin.jvm.internal.Intrinsics kotlin.text.StringsKt scala.runtime.BoxesRunTime`
	notPure words = "now random randomUUID newInstance forName getProperty"

	// These only read a collection, or any other object of the JDK.
	queries words = `get getOrDefault contains containsKey containsAll isEmpty size length indexOf getFirst getLast peek subList
		keySet values entrySet getKey getValue iterator stream forEach of asList copyOf emptyList singletonList
		equals hashCode compareTo toString getClass <init>`
	collections words = "List Set Map Collection Queue Deque Stack Vector Hashtable Iterable Arrays Properties Reference java.lang.Object"

	// These go on to the next item of an input.
	readers words = "read next hasNext hasMore poll take pop remove receive skip advance consume"

	// These lead from a type to those that it mentions.
	typeLinks words = `getGenericType getType getDeclaredFields getFields getActualTypeArguments getBounds getUpperBounds getLowerBounds
		getGenericReturnType getReturnType getRecordComponents getParameterTypes getGenericParameterTypes getTypeParameters
		getPropertyType getAnnotations annotationType`

	// A turn passes through these to the very object that it gave them, and not to a part of it.
	passingClasses words = `java.lang.String java.lang.StringBuilder java.lang.StringBuffer java.lang.AbstractStringBuilder
		java.lang.StringConcatHelper java.util.Objects java.util.Arrays jdk.internal.util.ArraysSupport java.io.PrintStream
		java.util.Formatter java.util.Formatter$FormatSpecifier kotlin.jvm.internal.Intrinsics`

	// Frames that compute a value for a cache or a lazy holder, and keep it only once that has returned.
	lazyFrames words = `.computeIfAbsent LazyImpl.getValue MemoizingSupplier.get ThreadLocal.setInitialValue ClassValue.getFromHashMap
		LoadingValueReference.loadFuture LocalCache.doComputeIfAbsent LazyInitializer.get SingletonSupplier.get .getOrElseUpdate`

	// Methods of the JDK's classes that a subclass usually overrides to add to them.
	oftenOverridden words = `add addAll put putAll get remove clear contains offer poll push size write read flush close print println
		append paint paintComponent repaint dispose setVisible setText setEnabled setValue getPreferredSize start interrupt execute
		submit shutdown afterExecute beforeExecute loadClass findClass getResource getMessage getCause fillInStackTrace printStackTrace
		getProperty setProperty format parse publish toString hashCode equals clone finalize`
	objectMethods words = "toString()Ljava/lang/String; hashCode()I equals(Ljava/lang/Object;)Z clone()Ljava/lang/Object; finalize()V"
)

func isJDK(class string) bool { return jdkPackages.starts(class) }

func isValueClass(class string) bool { return valueClasses.has(class) }

func isPure(m classfile.Member) bool {
	return (isValueClass(m.Class) || pureClasses.starts(m.Class)) && !notPure.has(m.Name)
}

func isQuery(m classfile.Member) bool {
	return isJDK(m.Class) && collections.within(m.Class) && queries.has(m.Name)
}

// jdkDeclares reports whether a collection or a stream has a method of some name.
func jdkDeclares(m classfile.Member) bool {
	const streams, ofStreams words = "Stream Reader Writer Socket Channel Connection", "close flush read write"
	const ofCollections words = "add addAll put putAll get remove clear contains containsKey size isEmpty iterator stream forEach keySet values"
	return isJDK(m.Class) && (collections.within(m.Class) && ofCollections.has(m.Name) || streams.within(m.Class) && ofStreams.has(m.Name))
}

func isLogger(class string) bool { return words("Logger Log").has(simpleName(class)) }

// holdsNoObjects reports whether a type is a primitive or a plain value, and so cannot lead back to the application.
func holdsNoObjects(t classfile.Type) bool {
	element := classfile.Type(strings.TrimLeft(string(t), "["))
	return len(element) == 1 || isValueClass(element.Class())
}

// hidesCallee reports whether a call can run a method of another name with no frame between: a lambda, or a method handle.
func hidesCallee(op classfile.Op, class string) bool {
	const notFunctions words = `java.util.List java.util.Map java.util.Set java.util.Collection java.util.Iterator java.util.Deque
		java.util.Queue java.util.Map$Entry java.util.stream.Stream java.lang.CharSequence`
	if op == classfile.Invokeinterface {
		return !notFunctions.has(class) && !strings.HasPrefix(class, "java.lang.reflect.") || class == "java.lang.reflect.InvocationHandler"
	}
	return slices.Contains([]string{"java.lang.invoke.MethodHandle", "java.lang.reflect.Method", "java.lang.reflect.Constructor"}, class)
}

// isImplicit reports whether the JVM itself makes such a call, to load, link or initialise a class, or to throw.
func isImplicit(callee detect.Frame) bool {
	const methods words = "<clinit> loadClass loadClassInternal checkPackageAccess findNative"
	throws := callee.Method == "<init>" && strings.HasPrefix(callee.Class, "java.lang.") && words("Exception Error").within(callee.Class)
	return methods.has(callee.Method) || throws || strings.HasPrefix(callee.Class, "java.lang.invoke.")
}
