package cpnet_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/cpnet"
)

const dinnerAttributes = `"attributes":{"wine":["red","white","none"],"main":["fish","steak"],"place":["inside","garden"]}`

const dinner = `{` + dinnerAttributes + `,"preferences":{` +
	`"wine":[{"when":{"main":"fish"},"order":["white","red","none"]},{"when":{"main":"steak"},"order":["red",["white","none"]]}],` +
	`"main":[{"order":["fish","steak"]}]}}`

func load(t *testing.T, text string) *cpnet.Net {
	t.Helper()
	net := new(cpnet.Net)
	if err := json.Unmarshal([]byte(text), net); err != nil {
		t.Fatal(err)
	}
	return net
}

func ExampleNet_Sentences() {
	net, _ := cpnet.New(
		[]cpnet.Attribute{{Name: "main", Values: []string{"fish", "steak"}}, {Name: "wine", Values: []string{"red", "white"}}},
		[]cpnet.Statement{{
			Attribute: "wine", When: cpnet.Assignment{{Attribute: "main", Value: "fish"}},
			Order: cpnet.Order{{"white"}, {"red"}},
		}})
	fmt.Println(net.Sentences()[0])
	// Output: With fish you prefer white wine, then red
}

func TestJSONKeepsOrder(t *testing.T) {
	for _, text := range []string{dinner, `{` + dinnerAttributes + `,"preferences":{}}`} {
		if out, err := json.Marshal(load(t, text)); err != nil || string(out) != text {
			t.Errorf("got %s, %v; want %s", out, err, text)
		}
	}
}

func TestBadNets(t *testing.T) {
	wine := func(rows string) string { return `{` + dinnerAttributes + `,"preferences":{"wine":[` + rows + `]}}` }
	for _, c := range []struct{ text, want string }{
		{`{}`, "no attributes"},
		{`{"attributes":[]}`, "expected an object"},
		{`{"attributes":{"a":[]}}`, "no values"},
		{`{"attributes":{"":["x"]}}`, "no name"},
		{`{"attributes":{"a":["x","x"]}}`, `"x" twice`},
		{`{"attributes":{"a":["x"],"a":["y"]}}`, "listed twice"},
		{`{"attributes":{"a":["x"]},"extra":1}`, "unknown field"},
		{wine(`{"order":["rde"]}`), `did you mean "red"`},
		{wine(`{"order":["red","red"]}`), "twice"},
		{wine(`{"order":[[]]}`), "empty list"},
		{wine(`{}`), "no order"},
		{wine(`{"when":{"wine":"red"},"order":["red"]}`), "itself"},
		{wine(`{"when":{"mian":"fish"},"order":["red"]}`), `did you mean "main"`},
		{wine(`{"order":["red","white"]},{"when":{"main":"steak"},"order":["white","none"]},` +
			`{"when":{"place":"garden"},"order":["none","red"]}`), `when "main=steak,place=garden"`},
	} {
		if err := json.Unmarshal([]byte(c.text), new(cpnet.Net)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	var names []string
	var attributes []cpnet.Attribute
	for i := range 65 {
		names = append(names, fmt.Sprint(i))
	}
	for _, name := range names {
		attributes = append(attributes, cpnet.Attribute{Name: name, Values: names[:64]})
	}
	net, err := cpnet.New(attributes[:64], []cpnet.Statement{
		{Attribute: "0", When: cpnet.Assignment{{Attribute: "63", Value: "0"}}, Order: cpnet.Order{{"63"}, names[:63]}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if best, err := net.Best(nil); err != nil || best[0].Value != "63" {
		t.Errorf("best is %v, %v", best, err)
	}
	for _, tooMany := range [][]cpnet.Attribute{attributes, {{Name: "a", Values: names}}} {
		if _, err := cpnet.New(tooMany, nil); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("got %v, want the limit named", err)
		}
	}
}

func TestOverlappingStatementsAreUnited(t *testing.T) {
	net := load(t, `{`+dinnerAttributes+`,"preferences":{"wine":[
		{"when":{"place":"garden"},"order":["red","none"]},{"when":{"main":"fish"},"order":["white","red"]}]}}`)
	const white, none = 1, 2
	if !net.Improves(cpnet.Outcome{none, 0, 1}, 0, white) || net.Improves(cpnet.Outcome{none, 0, 0}, 0, white) {
		t.Error("white should beat none only where both statements apply")
	}
	if net.Improves(nil, 0, 0) || net.Improves(cpnet.Outcome{9, 0, 0}, 0, 0) || net.Improves(cpnet.Outcome{0, 0, 0}, 0, -1) {
		t.Error("a position out of range improves nothing")
	}
	if got := net.Parents(0); !slices.Equal(got, []int{1, 2}) || !net.Acyclic() {
		t.Errorf("parents are %v", got)
	}
}

func TestBest(t *testing.T) {
	cycle := func(withX, withY string) string {
		return `{"attributes":{"a":["x","y"],"b":["x","y"]},"preferences":{
			"a":[{"when":{"b":"x"},"order":["y","x"]},{"when":{"b":"y"},"order":["x","y"]}],
			"b":[{"when":{"a":"x"},"order":` + withX + `},{"when":{"a":"y"},"order":` + withY + `}]}}`
	}
	restless := cycle(`["x","y"]`, `["y","x"]`)
	for _, c := range []struct{ net, given, want string }{
		{dinner, "", "wine=white,main=fish,place=inside"},
		{dinner, "main=steak", "wine=red,main=steak,place=inside"},
		{dinner, "wine=none", "wine=none,main=fish,place=inside"},
		{cycle(`["x","y"]`, `["x","y"]`), "", "a=y,b=x"},
		{restless, "a=y", "a=y,b=y"},
	} {
		net := load(t, c.net)
		given, _ := net.ParseAssignment(c.given)
		if best, err := net.Best(given); err != nil || best.String() != c.want {
			t.Errorf("given %q: got %v, %v; want %s", c.given, best, err, c.want)
		}
	}
	net := load(t, restless)
	if _, err := net.Best(nil); !errors.Is(err, cpnet.ErrNoBest) || net.Acyclic() {
		t.Errorf("got %v, want ErrNoBest", err)
	}
}

func TestParseAssignment(t *testing.T) {
	net := load(t, `{"attributes":{"price":["1","1,000",">=5"],"a=b":["x"],"main":["fish"]}}`)
	for text, want := range map[string]string{
		"main = fish, price=1":  "price=1,main=fish",
		"price=1,000,a=b=x":     "price=1,000,a=b=x",
		"price=>=5":             "price=>=5",
		"main":                  `"main" is not of the form attribute=value`,
		"mian=fish":             `unknown attribute "mian"; did you mean "main"?`,
		"main=fsh,price=1":      `unknown main value "fsh"; did you mean "fish"?`,
		"main=fish,main=fish":   `attribute "main" is given twice`,
		"main=fish,,price=1000": `"" is not of the form attribute=value`,
	} {
		assignment, err := net.ParseAssignment(text)
		got := assignment.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if _, err := net.Outcome(cpnet.Assignment{{Attribute: "main", Value: "fish"}}); err == nil {
		t.Error("an outcome needs every attribute")
	}
}

func TestSentences(t *testing.T) {
	net := load(t, `{"attributes":{"wine":["red","white","none"],"wifi":["yes","no"],"doors":["2","4","5"],
		"price":["low","high"],"fixed":["only"]},"preferences":{
		"wine":[{"when":{"wifi":"no"},"order":["none","red","white"]},{"when":{"wifi":"yes"},"order":["red",["white","none"]]}],
		"wifi":[{"when":{"doors":"4","price":"low","wine":"none"},"order":["yes","no"]}],
		"doors":[{"when":{"price":"low"},"order":["4","2"]},{"when":{"price":"high"},"order":[["2","5"]]}],
		"price":[{"order":[["low","high"]]}],"fixed":[{"order":["only"]}]}}`)
	want := []string{
		"With no wifi you prefer no wine, then red wine, then white",
		"With wifi you prefer red wine, then white or none",
		"With no wine, doors = 4 and low price you prefer wifi, then no wifi",
		"With low price you prefer doors = 4, then 2",
		"With high price you have no preference between doors = 2 and 5",
		"You have no preference about price",
	}
	if got := net.Sentences(); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
