package rules

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const ownRule = `version: 1
rules:
  - id: own
    cause: dispatch-loop
    loop: Bus.send
    summary: "{blame} sends again"
    fix: Stop it.
`

func TestBadFilesGiveFileLineAndCause(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(ownRule, from, to, 1) }
	for text, want := range map[string]string{
		"":                                           "1: the file must start with `version: 1`",
		"just words":                                 "1: expected keys with values",
		"# new\nversion: 2\nsorts: []":               "2: version 2 is not supported",
		"version: 1\nrules:\n  -\n":                  "3: the rule is empty",
		"version: 1\nlibraries:\n- name: A":          "3: a library needs a name and packages",
		ownRule + "---\nversion: 1\n":                "8: a rules file holds one YAML document",
		ownRule + "    colour: red\n":                `8: unknown key "colour"`,
		ownRule + "    with: Bus.post\n":             "8: expected a list",
		ownRule + "    blameless: maybe\n":           "8: expected true or false",
		ownRule + "    why: a: b\n":                  "8: mapping values are not allowed",
		ownRule + "    why: {blame}\n":               "8: expected text; put quotes",
		ownRule + "    why: See {blane}\n":           "8: {blane} is not one of blame,",
		ownRule + "    why: See [[this\n":            "8: [[ is never closed",
		ownRule + "    turns: none\n":                "8: a rule that looks into the loop cannot",
		ownRule + "    calls: [Bus.send]\n":          `8: the call "Bus.send" is not of the form`,
		ownRule + "    example: a.Bus.post\n":        "8: rule own does not claim its example",
		ownRule + "    example: {lop: a}\n":          `8: unknown key "lop"`,
		ownRule + "    near-miss: a.Bus.send":        "8: rule own claims its near miss",
		ownRule + "    suspects: {frames: a}":        "8: the expression needs a (group)",
		ownRule + "    alternative: {check: Look.}":  "8: an alternative needs a cause and a check",
		edit("dispatch-loop", "routing"):             `4: cause "routing" is not one of`,
		edit("id: own", "id: gson-cycle"):            `3: the id "gson-cycle" is taken`,
		edit("id: own", "id: deadlock"):              `3: the id "deadlock" is taken`,
		edit("id: own", "id: My Rule"):               "3: a rule needs an id",
		edit("    fix: Stop it.\n", ""):              "3: a rule needs a fix",
		edit("    loop: Bus.send\n", ""):             "3: a rule needs a loop or a message",
		edit("Bus.send", "send"):                     `5: the frame pattern "send" is not of the form`,
		edit("Bus.send", "shop.*.Bus.send"):          "5: the package in",
		edit("Bus.send", "Bus.{send,post | Car.run"): "5: the braces in",
	} {
		_, err := Load(File{"own.yaml", []byte(text)})
		assert.ErrorContains(t, err, "own.yaml:"+want, text)
	}
}

func TestUserRulesComeFirst(t *testing.T) {
	c, err := Load(File{"own.yaml", []byte(strings.Replace(ownRule, "Bus.send", "BeanSerializer.serialize", 1))})
	require.NoError(t, err)
	claims := c.Match(c.excerpt(&Sample{Loop: "com.fasterxml.jackson.databind.ser.BeanSerializer.serialize"}))
	require.Len(t, claims, 2)
	assert.Equal(t, "own", claims[0].ID)
	assert.Equal(t, 1, claims[0].Position)
	assert.Equal(t, "jackson-cycle", claims[1].ID)
}

func TestTheTipIsNoEvidence(t *testing.T) {
	c := must(Load())
	excerpt := c.excerpt(&Sample{Loop: "shop.Cart.total"})
	excerpt.Tip = c.calls("org.apache.catalina.core.ApplicationDispatcher.forward")
	assert.Empty(t, c.Match(excerpt))
}

func TestSuspectsAreNamesAndNeverLogText(t *testing.T) {
	c := must(Load(File{"own.yaml", []byte(ownRule + `    suspects: {messages: "topic '([^']*)'"}`)}))
	claims := c.Match(c.excerpt(&Sample{Loop: "shop.Bus.send", Message: "topic 'orders.in', topic 'card 4111 of Ann'"}))
	require.Len(t, claims, 1)
	assert.Equal(t, []string{"orders.in"}, claims[0].Suspects)
}

func TestTheManualsExampleWorks(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/rules.md")
	require.NoError(t, err)
	_, text, _ := strings.Cut(string(manual), "```yaml\n")
	text, _, _ = strings.Cut(text, "```")
	c, err := Load(File{"rules.md", []byte(text)})
	require.NoError(t, err)

	claims := c.Match(c.excerpt(c.Rules()[0].Example))
	require.Len(t, claims, 1)
	assert.Equal(t, "Billing.onOrder sends a message to the topic that it listens to", claims[0].Verdict()["summary"])
	assert.Equal(t, "shop.Billing.onOrder", claims[0].Blamed[0].Name())
}

func FuzzLoad(f *testing.F) {
	f.Add(ownRule + "    example: a.Bus.send\n    blame: ['callee of {Bus,Car}.s*']\n    why: a[[ {class}|b]]\n")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Load(File{"own.yaml", []byte(text)})
		if err != nil {
			require.Regexp(t, `^own.yaml:\d+: `, err.Error())
			return
		}
		for _, claim := range c.Match(c.excerpt(&Sample{Loop: "a.Bus.send a.Car.stop"})) {
			require.Contains(t, Causes, claim.Cause)
		}
	})
}
