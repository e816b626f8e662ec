package detect_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/detect"
)

const mapping = `# compiler: R8
# pg_map_id: abc123
z.Pet -> a.a:
# {id:'sourceFile', fileName:'Animals.kt'}
    java.util.List toys -> a
    1:3:int weight(int,java.lang.String[]):40:42 -> a
    4:4:int z.Owner.load():12:12 -> a
    4:4:int weight(int,java.lang.String[]):43 -> a
    5:5:void outlined():0:0 -> b
    # {"id":"com.android.tools.r8.outline"}
    6:6:void groom():0:0 -> c
    # {"id":"com.android.tools.r8.outlineCallsite","positions":{"5":7}}
    7:7:void groom():70:70 -> c
    void wash() -> d
    void dry(int) -> d
    0:65535:void run():0 -> e
    # {"id":"com.android.tools.r8.synthesized"}
z.Owner -> a.b:
    20:24:void walk() -> a
    0:0:int tax(int):42:42 -> b
    0:0:int total(int):28 -> b
    1:1:void z.Pet.feed():3:3 -> c
    1:1:void care():14 -> c
    2:2:void care():15:15 -> c
    5:5:void z.Pet.brush():75:75 -> d
    5:5:void outlined():0 -> d
    # {"id":"com.android.tools.r8.outline"}
z.PricesKt -> a.c:
    1:1:int total(int):12:12 -> a
`

func obfuscatedLoop(file string, turn ...string) string {
	var frames string
	for _, frame := range turn {
		frames += "\tat " + strings.Replace(frame, ":", "("+file+":", 1) + ")\n"
	}
	return overflowHeader + strings.Repeat(frames, 20) + at("z.Main.main:1")
}

func TestRetracing(t *testing.T) {
	for turn, want := range map[string]string{
		"a.a.a:2 a.b.a:21": "z.Pet.weight(Animals.kt:41) z.Owner.walk(Owner.java:21)",
		"a.a.a:4":          "z.Owner.load(Owner.java:12) z.Pet.weight(Animals.kt:43)",
		"a.a.b:5 a.a.c:6":  "z.Pet.groom(Animals.kt:70)",
		"a.b.d:5 a.a.c:6":  "z.Pet.brush(Animals.kt:75) z.Pet.groom(Animals.kt:70)",
		"a.b.b:0":          "z.Owner.tax(Owner.java:42) z.Owner.total(Owner.java:28)",
		"a.b.b:7":          "z.Owner.tax(Owner.java:42) z.Owner.total(Owner.java:28)",
		"a.b.c:0":          "z.Owner.care(Owner.java)",
		"a.c.a:1":          "z.PricesKt.total(Prices.kt:12)",
		"a.a.d:9":          "z.Pet.dry|wash(Animals.kt)",
		"a.a.e:1 a.b.a:20": "z.Owner.walk(Owner.java:20)",
		"a.b.x:3 q.r.s:4":  "z.Owner.x(Owner.java:3) q.r.s(SourceFile:4)",
	} {
		var frames []string
		f := onlyFinding(t, obfuscatedLoop("SourceFile", strings.Fields(turn)...), detect.WithMapping("mapping.txt", []byte(mapping)))
		for _, frame := range f.Loop.Frames {
			frames = append(frames, frame.String())
		}
		assert.Equal(t, want, strings.Join(frames, " "), turn)
	}
}

func TestAMappingIsSuggestedOrDoubted(t *testing.T) {
	notes := func(file string, options ...detect.Option) string {
		return strings.Join(onlyFinding(t, obfuscatedLoop(file, "a.a.a:2"), options...).Notes, " ")
	}
	saved := detect.WithMapping("mapping.txt", []byte("\uFEFF"+strings.ReplaceAll(mapping, "\n", "\r\n")))
	assert.Contains(t, notes("SourceFile"), "--mapping")
	assert.Empty(t, notes("r8-map-id-abc123", saved))
	assert.Contains(t, notes("r8-map-id-fff999", saved), "another build")
	assert.Contains(t, onlyFinding(t, obfuscatedLoop("SourceFile", "a.b.a:99"), saved).Notes[0], "another build")
}

func TestABadMappingIsRefused(t *testing.T) {
	for text, want := range map[string]string{"z.Pet -> a.a:\nnonsense\n": "mapping m.txt: line 2", "": "no class is mapped"} {
		_, err := detect.New(detect.WithMapping("m.txt", []byte(text)))
		assert.ErrorContains(t, err, want)
	}
}

func FuzzMapping(f *testing.F) {
	f.Add(mapping)
	trace := obfuscatedLoop("SourceFile", "a.a.b:5", "a.a.c:6", "a.a.a:4", "a.a.d:0")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := detect.New(detect.WithMapping("m", []byte(text))); err == nil {
			assert.Equal(t, detect.Overflow, onlyFinding(t, trace, detect.WithMapping("m", []byte(text))).Kind)
		}
	})
}
