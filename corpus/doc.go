// Package corpus holds Java programs, what real JVMs print for them, and the findings to expect.
// It has no API: its tests hold the detector to those findings.
package corpus
