package names

import (
	"strings"
	"sync"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// JDK reports whether a class is the JDK's own. Debuggers may leave packages out,
// so a bare name is looked up among the classes that loops commonly pass through.
func JDK(class string) bool {
	const containerPackages Set = "servlet. faces. ws. persistence. el."
	switch top, rest, qualified := strings.Cut(class, "."); {
	case !qualified:
		return Familiar(class)
	case top == "javax":
		return !containerPackages.Starts(rest)
	default:
		return top == "java" || top == "jdk" || top == "sun" || top == "com" && strings.HasPrefix(rest, "sun.proxy.")
	}
}

// Extension reports whether a class is in a javax package that no JDK has, such as JavaMail's.
// JDK counts most of those in, and goes on doing so since fingerprints depend on it.
func Extension(class string) bool {
	const inJDK Set = `accessibility. activation. activity. annotation. crypto. imageio. jws. lang. management. naming. net. print. rmi.
		script. security. smartcardio. sound. sql. swing. tools. transaction. xml.`
	rest, found := strings.CutPrefix(class, "javax.")
	return found && !inJDK.Starts(rest)
}

// Familiar reports whether a simple class name is that of a common JDK class.
// Fingerprints depend on the answer, so the list may only change with their version.
func Familiar(simple string) bool { return familiar()[Outer(simple)] }

// Reflective reports whether a frame is part of a reflective call.
func Reflective(c call.Call) bool {
	simple := c.Simple()
	return Hidden(c) || JDK(c.Class) && (simple == "Method" || simple == "Constructor" || simple == "MethodHandle")
}

var familiar = sync.OnceValue(func() map[string]bool {
	set := make(map[string]bool, 256)
	for name := range strings.FieldsSeq(`
		Object Class String StringBuilder StringBuffer AbstractStringBuilder StringConcatHelper StringJoiner
		StringLatin1 StringUTF16 StringCoding System Thread ThreadLocal ThreadGroup VirtualThread Iterable
		Boolean Integer Long Double Character Enum Math ObjectMethods SecurityManager AccessController
		AccessControlContext ProtectionDomain Subject
		Throwable Error Exception RuntimeException LinkageError ClassCircularityError NoClassDefFoundError
		ClassNotFoundException ReflectiveOperationException InvocationTargetException IllegalStateException
		IllegalArgumentException UndeclaredThrowableException IOException
		ClassLoader URLClassLoader SecureClassLoader BuiltinClassLoader ClassLoaders Launcher URLClassPath
		ServiceLoader Unsafe ClassDefiner MethodAccessorGenerator Method Constructor ReflectionFactory
		ReflectAccess MethodHandle MethodHandleImpl MethodHandleNatives InvocationHandler
		InstrumentationImpl TransformerManager ClassFileTransformer
		Objects Arrays ArraysSupport Collections ImmutableCollections Optional Comparator Comparators
		AbstractCollection AbstractList AbstractSet AbstractMap AbstractQueue AbstractSequentialList
		ArrayList LinkedList ArrayDeque Vector Hashtable HashMap HashSet LinkedHashMap LinkedHashSet TreeMap TreeSet
		IdentityHashMap WeakHashMap EnumMap PriorityQueue ConcurrentHashMap ConcurrentMap ConcurrentSkipListMap
		CopyOnWriteArrayList CopyOnWriteArraySet Collection List Map Set Iterator TimSort ComparableTimSort
		Spliterator Spliterators Streams StreamSpliterators AbstractPipeline ReferencePipeline IntPipeline
		LongPipeline DoublePipeline ReduceOps ForEachOps FindOps MatchOps SortedOps SliceOps DistinctOps Sink
		Nodes Collectors Function BiFunction Consumer BiConsumer Predicate
		Formatter MessageFormat Pattern Matcher
		CompletableFuture FutureTask Executors ThreadPoolExecutor ForkJoinTask ForkJoinPool CountedCompleter
		RecursiveTask RecursiveAction
		PrintStream PrintWriter Writer OutputStream OutputStreamWriter BufferedWriter BufferedOutputStream
		FilterOutputStream FilterInputStream BufferedInputStream StreamEncoder
		ObjectOutputStream ObjectInputStream ObjectStreamClass
		PropertyChangeSupport Observable`) {
		set[name] = true
	}
	return set
})
