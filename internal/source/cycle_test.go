package source

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/detect"
)

func TestFieldsThatCloseTheCycle(t *testing.T) {
	tests := map[string]struct {
		project files
		finding *detect.Finding
		want    []string
		note    string
	}{
		"written by hand, through a getter and a supertype": {
			project: files{
				"Party.java": "interface Party {}",
				"Base.java":  "class Base {\n List<Order> orders; }",
				"Order.java": "class Order {\n Party buyer,\n seller;\n public String toString() {\n check(seller);\n return \"seller \" + buyer; } }",
				"Buyer.java": "class Buyer extends Base implements Party {\n Order last;\n public String toString() { return \"\" + getOrders(); } }",
			},
			finding: loop(toStringCycle, "Order toString Order.java 6", "Buyer toString Buyer.java 3"),
			want:    []string{"Base.orders:2", "Order.buyer:2"},
		},
		"Lombok, with exclusions": {
			project: files{
				"Team.java":   "@lombok.Data\n@ToString(exclude = {\"bench\"})\nclass Team {\n Set<Player> bench;\n Map<Integer, Player> squad;\n static Player best; }",
				"Player.java": "@Data class Player {\n @ToString.Exclude Team former;\n @EqualsAndHashCode.Exclude\n Team team; }",
			},
			finding: loop(toStringCycle, "Team toString Team.java 2", "Player toString Player.java 1"),
			want:    []string{"Player.team:4", "Team.squad:5"},
			note:    "Lombok's @Data generates Player.toString.\nLombok's @ToString generates Team.toString.",
		},
		"Lombok's equality skips what is transient or not included": {
			project: files{
				"A.java": "@Value class A { transient B cache; B b; }",
				"B.java": "@EqualsAndHashCode(onlyExplicitlyIncluded = true) class B { A other; @EqualsAndHashCode.Include A a; }",
			},
			finding: loop(equalityCycle, "A hashCode A.java 1", "B hashCode B.java 1"),
			want:    []string{"B.a:1", "A.b:1"},
		},
		"nested records": {
			project: files{"Org.java": "class Org {\n record Unit(String name,\n List<Staff> staff) {}\n record Staff(@NotNull Unit unit) { static Unit NONE; } }"},
			finding: loop(equalityCycle, "Org$Unit hashCode Org.java 2", "Org$Staff hashCode Org.java 4"),
			want:    []string{"Org$Staff.unit:4", "Org$Unit.staff:3"},
			note:    "The record declaration generates Org$Staff.hashCode and Org$Unit.hashCode.",
		},
		"a data class and a string template": {
			project: files{"Model.kt": "package m\ndata class Album(\n val songs: MutableList<Song> = mutableListOf(),\n) {\n var hit: Song? = null\n}\n" +
				"class Song {\n lateinit var album: Album\n var first: Album? = null\n override fun toString() = \"first on $album\"\n}"},
			finding: loop(toStringCycle, "m.Album toString Model.kt -", "m.Song toString Model.kt 10"),
			want:    []string{"m.Song.album:8", "m.Album.songs:3"},
			note:    "The data class declaration generates Album.toString.",
		},
		"one class": {
			project: files{"Node.java": "@Data class Node { Node next, previous; int value; }"},
			finding: loop(equalityCycle, "Node equals - 1"),
			want:    []string{"Node.next:1", "Node.previous:1"},
		},
		"initialisers and constructors": {
			project: files{
				"Ui.java": "class Ui {\n Db spare;\n final Store store = new Db();\n}",
				"Db.java": "class Db {\n Ui ui;\n Db() {\n  this.ui = new Ui();\n }\n}",
			},
			finding: loop(constructorCycle, "Ui <init> Ui.java 3", "Db <init> Db.java 4"),
			want:    []string{"Db.ui:2", "Ui.store:3"},
		},
		"a mapper's parameters": {
			project: files{
				"Dtos.java":  "class Dtos {\n Object of(Shelf s) { return of(s.books()); }\n Object of(Book b) { return of(b.shelf()); } }",
				"Shelf.java": "class Shelf { List<Book> books; Room room; }",
				"Book.java":  "class Book { Shelf shelf; }",
			},
			finding: loop(serializationCycle, "Dtos of Dtos.java 2", "Dtos of Dtos.java 3"),
			want:    []string{"Book.shelf:1", "Shelf.books:1"},
		},
		"no field from a file that does not match": {
			project: files{"Node.java": "class Node {\n Node next;\n public String toString() { return \"\" + next; } }"},
			finding: loop(toStringCycle, "Node toString Node.java 2"),
			note:    "Node.java does not match the trace (line 2 is not in toString). Check out the version that ran.",
		},
		"no field where a serializer calls itself": {
			project: files{"Json.java": "class Json { Object write(Node n, Context c) { return c.serialize(n); } }\nclass Node { Node next; }"},
			finding: loop(serializationCycle, "Json write Json.java 1"),
		},
		"no field for another cause": {
			project: files{"Node.java": "class Node { Node next; int size() { return next.size(); } }"},
			finding: loop("self-call", "Node size Node.java 1"),
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			tree := inProject(t, test.project)
			tree.Observe(test.finding)
			tree.Observe(test.finding)
			assert.Equal(t, test.want, fieldsIn(test.finding))
			assert.Contains(t, notesIn(test.finding), test.note)
		})
	}
}

func TestSuspectsAreResolved(t *testing.T) {
	tree := inProject(t, files{
		"blog/Post.java":    "package blog;\nclass Post {\n List<Comment> comments;\n @JsonIgnore Comment pinned;\n Tag getMainTag() { return null; } }",
		"blog/Comment.java": "package blog;\nclass Comment {\n @JsonProperty(\"on\")\n Post post; }",
		"chat/Comment.java": "package chat;\nclass Comment { Room room; }",
	})
	tests := []struct {
		suspects, want []string
		note           string
	}{
		{suspects: []string{"Comment.post", "blog.Post.comments"}, want: []string{"blog.Comment.post:4", "blog.Post.comments:3"}},
		{suspects: []string{"Comment.on", "Post.main_tag"}, want: []string{"blog.Comment.post:4", "blog.Post.main_tag:5"}},
		{suspects: []string{"Post", "blog.Comment"}, want: []string{"blog.Post.comments:3", "blog.Comment.post:4"}},
		{suspects: []string{"Post"}, note: "Post is declared in blog/Post.java:2."},
		{suspects: []string{"Comment"}, note: "Comment could be in blog/Comment.java or chat/Comment.java. Choose one with `--source`."},
		{suspects: []string{"Post.author"}, note: "blog/Post.java does not match the trace (it has no property author). Check out the version that ran."},
		{suspects: []string{"Unknown.thing"}},
		{}, // nothing ties any class to the trace, so none is guessed
	}
	for _, test := range tests {
		f := loop(serializationCycle, "lib.Writer write Writer.java 7")
		f.Loop.Frames[0].App, f.Suspects = false, test.suspects
		tree.Observe(f)
		assert.Equal(t, test.want, fieldsIn(f), "%v", test.suspects)
		assert.Equal(t, test.note, notesIn(f), "%v", test.suspects)
	}
}
