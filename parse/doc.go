// Package parse finds the Java stack traces in a stream of bytes.
//
// It reads throwables, thread dumps and debuggers' stacks, in logs, records and pastes,
// without being told which. Anything else in the input is passed over, so no input is an error;
// what was only partly understood gives a [Warning]. Memory does not grow with the input.
//
// Frames are kept as text and parsed on demand, so a trace that is judged by its
// [Stack.Type] and [Stack.Len] alone costs next to nothing.
package parse
