package netfile_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/internal/testkit"
	"github.com/sonde/sonde/netfile"
)

const dinnerXML = `<?xml version="1.0" encoding="US-ASCII"?>
<PREFERENCE-SPECIFICATION><FILE-NAME>d</FILE-NAME>
<PREFERENCE-VARIABLE><VARIABLE-NAME>main</VARIABLE-NAME>` +
	`<DOMAIN-VALUE>fish</DOMAIN-VALUE><DOMAIN-VALUE>meat</DOMAIN-VALUE></PREFERENCE-VARIABLE>
<PREFERENCE-VARIABLE><VARIABLE-NAME>wine</VARIABLE-NAME>
<DOMAIN-VALUE>red</DOMAIN-VALUE><DOMAIN-VALUE>rose</DOMAIN-VALUE><DOMAIN-VALUE>white</DOMAIN-VALUE></PREFERENCE-VARIABLE>
<PREFERENCE-STATEMENT><ID>1</ID><PREFERENCE-VARIABLE>wine</PREFERENCE-VARIABLE><CONDITION>main=fish</CONDITION>
<PREFERENCE>rose:red</PREFERENCE><PREFERENCE> white:rose </PREFERENCE></PREFERENCE-STATEMENT>
</PREFERENCE-SPECIFICATION>`

const constrainedYAML = `attributes:
  main: [fish, meat]
  wine: [red, white]
depends_on:
  main: []
forbidden:
  - {main: fish, wine: red}
`

func TestXMLReadsAndWrites(t *testing.T) {
	text := dinnerXML
	for range 2 {
		net, err := netfile.Decode("net", strings.NewReader(text))
		if err != nil || !slices.Equal(net.Sentences(), []string{"With fish you prefer white wine, then rose, then red"}) {
			t.Fatal(net, err)
		}
		var written strings.Builder
		if err := netfile.Encode(&written, net, netfile.XML); err != nil {
			t.Fatal(err)
		}
		text = written.String()
	}
	misspelt := strings.Replace(dinnerXML, "=fish", "=fsh", 1)
	if _, err := netfile.Decode("net", strings.NewReader(misspelt)); err == nil || !strings.HasPrefix(err.Error(), "net:6: ") {
		t.Error(err)
	}
}

func TestConstraintsSurviveEachFormatThatHasThem(t *testing.T) {
	text := constrainedYAML
	for _, format := range []netfile.Format{netfile.JSON, netfile.YAML} {
		net, err := netfile.Decode("net", strings.NewReader(text))
		var written strings.Builder
		if err != nil || netfile.Encode(&written, net, netfile.XML) == nil || netfile.Encode(&written, net, format) != nil {
			t.Fatal(err)
		}
		text = written.String()
	}
	if text != constrainedYAML {
		t.Error(text)
	}
}

func TestDamagedFilesAreNamed(t *testing.T) {
	testkit.Check(t, 2000, func(t *rapid.T) {
		text := rapid.OneOf(testkit.Damaged(dinnerXML), testkit.Damaged(constrainedYAML)).Draw(t, "text")
		if _, err := netfile.Decode("net", strings.NewReader(text)); err != nil && !strings.HasPrefix(err.Error(), "net:") {
			t.Fatalf("%q: %v", text, err)
		}
	})
}
