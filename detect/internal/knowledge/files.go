package knowledge

import (
	"embed"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:generate go test -run TestCompiledFilesAreCurrent -update

//go:embed *.yaml causes/*.yaml
var files embed.FS

// compiled has a line for each of the files: its label, and its content as JSON, which is decoded in a fraction of the time.
//
//go:embed compiled.txt
var compiled string

// decode panics, since the tests load every embedded file.
func decode[T any](name string) *T {
	var value T
	text, err := asJSON(name)
	if err == nil {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&value)
	}
	if err != nil {
		panic(fmt.Sprintf("embedded knowledge: %s: %v", name, err))
	}
	return &value
}

// asJSON compiles a file anew if it was edited since `go generate`, so that an edit can be tried at once.
func asJSON(name string) (string, error) {
	source, err := files.ReadFile(name)
	if err != nil {
		return "", err
	}
	want := label(name, source)
	for line := range strings.Lines(compiled) {
		if text, current := strings.CutPrefix(line, want); current {
			return text, nil
		}
	}
	return compile(source)
}

func label(name string, source []byte) string {
	return fmt.Sprintf("%s %08x ", name, crc32.ChecksumIEEE(source))
}

func compile(source []byte) (string, error) {
	var content any
	if err := yaml.Unmarshal(source, &content); err != nil {
		return "", err
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(content)
	return text.String(), err
}
