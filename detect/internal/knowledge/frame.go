package knowledge

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A Frame is a call with its names cut into words, ready for selectors.
type Frame struct {
	call.Call
	Calls  int  // where the turns differ, how often the method is called
	Direct bool // it reaches the next frame of the application without passing through a collection
	Agent  bool // it belongs to a library that weaves itself into other code

	methodWords, classWords, packageWords []string // empty where the names say nothing
	verb, suffix                          string
	uncut                                 bool // the words of its class and package are still to be found
}

const filler names.Set = "lambda anonfun do internal try real safe impl"

// NewFrame leaves out the words of generated code and of the JDK's common classes, which every loop may pass through.
func NewFrame(c call.Call) *Frame {
	f := &Frame{Call: c}
	if names.Generated(c) || c.Owner == call.Platform && names.Familiar(c.Simple()) {
		return f
	}
	f.methodWords, f.uncut = slices.DeleteFunc(names.Words(c.Method), filler.Has), true
	for i, last := 1, len(f.methodWords); i < last; i++ {
		f.methodWords = append(f.methodWords, f.methodWords[i-1]+"-"+f.methodWords[i])
	}
	if len(f.methodWords) > 0 {
		f.verb = f.methodWords[0]
	}
	return f
}

// cutClass finds the words of the class and its package, which few selectors ask of a tip's frames.
func (f *Frame) cutClass() *Frame {
	if !f.uncut {
		return f
	}
	f.classWords, f.packageWords, f.uncut = slices.DeleteFunc(names.Words(f.Simple()), filler.Has), names.Words(f.Package()), false
	if len(f.classWords) > 0 {
		f.suffix = f.classWords[len(f.classWords)-1]
	}
	return f
}

// Frames prepares calls for selectors, without those that come and go with the JDK.
func Frames(calls []call.Call) []*Frame {
	frames := make([]*Frame, 0, len(calls))
	for _, c := range calls {
		if !names.Hidden(c) {
			frames = append(frames, NewFrame(c))
		}
	}
	return frames
}

// Own reports whether the frame runs code that someone wrote outside the platform.
func (f *Frame) Own() bool { return f.Owner != call.Platform && !names.Generated(f.Call) }

// App reports whether the frame runs application code that has a source to open.
func (f *Frame) App() bool { return f.Owner == call.App && !names.Generated(f.Call) }

// Where returns the frames that satisfy is.
func Where(frames []*Frame, is func(*Frame) bool) []*Frame {
	var found []*Frame
	for _, f := range frames {
		if is(f) {
			found = append(found, f)
		}
	}
	return found
}

// Methods returns one frame for each method.
func Methods(frames []*Frame) []*Frame {
	seen := make(map[[2]string]bool, len(frames))
	return Where(frames, func(f *Frame) bool {
		before := len(seen)
		seen[[2]string{f.Class, f.Method}] = true
		return len(seen) > before
	})
}

// Main returns the frames that a loop is about: all but the platform's and bystanders, where it has others.
func Main(loop []*Frame) []*Frame {
	bystander := Role("bystander")
	for _, is := range []func(*Frame) bool{
		func(f *Frame) bool { return f.Own() && !bystander.Matches(f) },
		func(f *Frame) bool { return !names.Generated(f.Call) && !bystander.Matches(f) },
	} {
		if found := Where(loop, is); len(found) > 0 {
			return found
		}
	}
	return loop
}

// Label writes a frame for a sentence.
func (f *Frame) Label() string {
	if f.Class == "" {
		return f.File
	}
	if method, ok := names.LambdaOwner(f.Method); ok {
		return "a lambda in " + f.Simple() + "." + method
	}
	return f.Short()
}

// Listed joins what name gives for each frame, without repeats.
func Listed(frames []*Frame, name func(*Frame) string) string {
	var all []string
	seen := make(map[string]bool)
	for _, f := range frames {
		if text := name(f); !seen[text] {
			all, seen[text] = append(all, text), true
		}
	}
	return names.List(all)
}
