package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const orderJava = `package shop;
@Entity(name = "a } in a string") // and a { in a comment
public class Order implements Comparable<Order> {
    static final Rates RATES = new Rates();
    long total() {
        audit('}', """
            "}""\"
            """);
        return lines.stream().mapToLong(line ->
            line.total()).sum();
    }
    Runnable task() {
        return new Runnable() { public void run() { task(); } };
    }
    class Line { Line() { new Order(); } }
}
class Helper { void help() { help(); } }
`

const modelKotlin = `package shop.model

data class Cart(val id: Int, val owner: Owner) {
    val size: Int
        get() = size + 1
    companion object {
        fun of(id: Int = 0): Cart = of(id)
    }
    fun ` + "`adds up`" + `() = "${listOf("}")}"
}
fun walk(n: Int): Int =
    walk(n)
class Flags {
    var isOpen = false
    companion object { @JvmStatic fun parse() = 1 }
}
`

func TestFramesAreFound(t *testing.T) {
	const order, model = "core/src/main/java/shop/Order.java", "app/src/main/kotlin/Model.kt"
	tree := inProject(t, files{
		order: orderJava, model: modelKotlin,
		"core/pom.xml":                                   "",
		"core/target/classes/shop/Order.java":            orderJava,
		"core/target/generated-sources/shop/Mapper.java": "package shop; class Mapper { void map() {} }",
		"core/src/main/java/shop/build/x/Step.java":      "package shop.build.x; class Step { void run() {} }",
		"mail/src/main/java/mail/Order.java":             "package mail;\nclass Order { void send() {} }",
		"jobs/Nightly.groovy":                            "package jobs\ndef run() { run() }",
	})
	for text, want := range map[string]string{
		"shop.Order total Order.java 9":                   order + ":9",
		"shop.Order lambda$total$0 Order.java 10":         order + ":10",
		"shop.Order <clinit> Order.java 4":                order + ":4",
		"shop.Order <init> Order.java 3":                  order + ":3",
		"shop.Order compareTo Order.java 3":               order + ":3",
		"shop.Order$1 run Order.java 13":                  order + ":13",
		"shop.Order$Line <init> Order.java 15":            order + ":15",
		"shop.Helper help Order.java 17":                  order + ":17",
		"shop.Order task - -":                             order + ":12",
		"Order total - 9":                                 order + ":9",
		"Order$Line <init> - 15":                          order + ":15",
		"Order send - 2":                                  "mail/src/main/java/mail/Order.java:2",
		"shop.Mapper map Mapper.java 1":                   "core/target/generated-sources/shop/Mapper.java:1",
		"shop.build.x.Step run Step.java 1":               "core/src/main/java/shop/build/x/Step.java:1",
		"shop.model.Cart getSize Model.kt 5":              model + ":5",
		"shop.model.Cart toString Model.kt -":             model + ":3",
		"shop.model.Cart adds~up Model.kt 9":              model + ":9",
		"shop.model.Cart$Companion of$default Model.kt 7": model + ":7",
		"shop.model.ModelKt walk Model.kt 12":             model + ":12",
		"shop.model.Flags setOpen Model.kt 14":            model + ":14",
		"shop.model.Flags parse Model.kt 15":              model + ":15",
		"shop.model.ModelKt access$walk Model.kt 1":       "",
		"Cart getSize - 5":                                model + ":5",
		"ModelKt walk - 12":                               model + ":12",
		"jobs.Nightly run Nightly.groovy 2":               "jobs/Nightly.groovy:2",
		"shop.model.Cart getSize Model.kt 90":             "", // inlined code
		"other.Order total Order.java 9":                  "",
		"shop.Order$$SpringCGLIB$$0 total <generated> -":  "",
		"shop.Order total Order.java 13":                  order + ":13 stale",
		"shop.Order total Order.java 400":                 order + ":400 stale",
		"shop.Gone total Order.java 9":                    order + ":9 stale",
		"shop.model.Cart$Companion of Model.kt 5":         model + ":5 stale",
	} {
		f := blamed(text)
		tree.Observe(f)
		assert.Equal(t, want, position(f.Blame[0].Source), text)
		assert.Equal(t, strings.HasSuffix(want, "stale"), strings.Contains(notesIn(f), "does not match the trace"), text)
	}
}

func TestLineThatMovedWithinItsMethodIsStale(t *testing.T) {
	tree := inProject(t, files{"A.java": "class A {\n int walk() {\n  log();\n  return 1 +\n   walk();\n }\n}"})
	for line, want := range map[string]string{"3": "A.java:3 stale", "4": "A.java:4", "5": "A.java:5"} {
		f := loop("self-call", "A walk A.java "+line)
		tree.Observe(f)
		assert.Equal(t, want, position(f.Loop.Frames[0].Source))
	}
}

func TestTwoFittingFilesAreNotGuessedBetween(t *testing.T) {
	tree := inProject(t, files{"v1/Order.java": orderJava, "v2/Order.java": orderJava})
	f := blamed("Order total - 9")
	tree.Observe(f)
	assert.Nil(t, f.Blame[0].Source)
	assert.Equal(t, "Order could be in v1/Order.java or v2/Order.java. Choose one with `--source`.", notesIn(f))

	f = blamed("Order total - 9")
	open(t, "v2", "v2/../v2").Observe(f)
	assert.Equal(t, "v2/Order.java:9", position(f.Blame[0].Source), "one file, reached twice")
	assert.Equal(t, "return lines.stream().mapToLong(line ->", f.Blame[0].Source.Text)
}

func TestLibraryFrameIsNotTakenForANamesake(t *testing.T) {
	f := blamed("Order compare Order.java 9")
	f.Blame[0].App = false
	inProject(t, files{"Order.java": orderJava}).Observe(f)
	assert.Nil(t, f.Blame[0].Source)
	assert.Empty(t, f.Notes)
}

func TestNothingOutsideTheRootsIsRead(t *testing.T) {
	inProject(t, files{"outside/Order.java": orderJava, "root/keep": ""})
	absolute, err := filepath.Abs("outside/Order.java")
	require.NoError(t, err)
	require.NoError(t, os.Symlink("../outside/Order.java", "root/Order.java"))
	require.NoError(t, os.Symlink("../outside", "root/shop"))
	for _, name := range []string{"Order.java", "shop/Order.java", "../outside/Order.java", absolute} {
		f := blamed("shop.Order total - 9")
		f.Blame[0].File = &name
		open(t, "root").Observe(f)
		assert.Nil(t, f.Blame[0].Source, name)
		assert.Contains(t, notesIn(f), "hold none of the application's classes")

		open(t, "outside").Observe(f)
		assert.NotNil(t, f.Blame[0].Source, "the same frame is found from its own root")
	}
}

func TestProjectNeedsABuildFileAndKeepsQuiet(t *testing.T) {
	inProject(t, files{"Order.java": orderJava})
	assert.Nil(t, Project())

	require.NoError(t, os.WriteFile("settings.gradle.kts", nil, 0o644))
	tree := Project()
	defer tree.Close()
	assert.Empty(t, tree.all, "nothing is listed before a finding")
	f := blamed("other.App main App.java 1")
	tree.Observe(f)
	assert.Len(t, tree.all, 1)
	assert.Empty(t, f.Notes)
}

func TestMissingRootIsNamed(t *testing.T) {
	_, err := Open("no-such-directory")
	assert.ErrorContains(t, err, `cannot read sources from "no-such-directory"`)
}

// FuzzOutline checks that half-written code, in either language, neither panics nor gives a wrong line.
func FuzzOutline(f *testing.F) {
	for _, code := range []string{orderJava, modelKotlin} {
		for cut := 0; cut < len(code); cut += 23 {
			f.Add(code[:cut])
			f.Add(code[cut:])
		}
	}
	f.Fuzz(func(t *testing.T, code string) {
		for _, name := range []string{"A.java", "A.kt"} {
			source := &file{root: &root{}, name: name}
			source.outline(code)
			for _, c := range source.classes {
				new(Tree).property(c, "total")
				for _, m := range c.methods {
					line, _ := c.declarationOf(m.name)
					assert.LessOrEqual(t, line, len(source.lines))
					c.check(m.name, line, true)
				}
			}
		}
	})
}
