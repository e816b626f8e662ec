package classpath

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// optionsWithValue are the other options of the java launcher that take the next argument.
var optionsWithValue = []string{
	"--add-modules", "--add-opens", "--add-exports", "--add-reads", "--limit-modules", "--patch-module",
	"--upgrade-module-path", "--enable-native-access", "--source",
}

// OfCommand returns the class path and module path of a command that starts java itself, and nil for any other.
func OfCommand(command []string) []string {
	if len(command) == 0 || !slices.Contains([]string{"java", "javaw"}, strings.TrimSuffix(filepath.Base(command[0]), ".exe")) {
		return nil
	}
	classes, modules := cmp.Or(os.Getenv("CLASSPATH"), "."), ""
	args := slices.Concat(splitArguments(os.Getenv("JDK_JAVA_OPTIONS")), withArgumentFiles(command[1:]))
	for len(args) > 0 && strings.HasPrefix(args[0], "-") && args[0] != "-m" && args[0] != "--module" {
		option, value, joined := strings.Cut(args[0], "=")
		args = args[1:]
		isClasses := slices.Contains([]string{"-cp", "-classpath", "--class-path", "-jar"}, option)
		isModules := option == "-p" || option == "--module-path"
		if !joined && len(args) > 0 && (isClasses || isModules || slices.Contains(optionsWithValue, option)) {
			value, args = args[0], args[1:]
		}
		switch {
		case isClasses:
			classes = value
		case isModules:
			modules = value
		}
		if option == "-jar" {
			break
		}
	}
	return append(filepath.SplitList(classes), moduleEntries(modules)...)
}

// moduleEntries turns a module path, whose directories hold modules, into entries of a class path.
func moduleEntries(modulePath string) []string {
	var entries []string
	for _, entry := range filepath.SplitList(modulePath) {
		entries = append(entries, entry)
		for _, module := range below([]string{entry}, []string{"*.jar", "*/module-info.class"}) {
			entries = append(entries, strings.TrimSuffix(module, "module-info.class"))
		}
	}
	return entries
}

func withArgumentFiles(args []string) []string {
	var all []string
	for _, arg := range args {
		if file, ok := strings.CutPrefix(arg, "@"); ok {
			text, _ := readFile(file) // java reports one that is missing
			all = append(all, splitArguments(string(text))...)
		} else {
			all = append(all, arg)
		}
	}
	return all
}

// splitArguments follows the launcher's rules: # starts a comment, and within quotes a backslash escapes or continues the line.
func splitArguments(text string) []string {
	const quoted = `"(?:[^"\\]|\\(?s:.))*"|'(?:[^'\\]|\\(?s:.))*'`
	quotes, escapes := regexp.MustCompile(quoted), regexp.MustCompile(`\\\r?\n\s*|\\(.)`)
	var args []string
	for _, arg := range regexp.MustCompile(`#.*|(?:`+quoted+`|[^\s"'])+`).FindAllString(text, -1) {
		if !strings.HasPrefix(arg, "#") {
			args = append(args, quotes.ReplaceAllStringFunc(arg, func(s string) string { return escapes.ReplaceAllString(s[1:len(s)-1], "$1") }))
		}
	}
	return args
}
