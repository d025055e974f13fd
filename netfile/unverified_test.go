package netfile_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/netfile"
)

func TestUnverifiedSurvivesEveryFormat(t *testing.T) {
	text := "attributes: {main: [fish, steak], 'no': [a, b], <wine>: [red, white]}\nunverified: [<wine>, 'no']\n"
	want := []string{"no", "<wine>"}
	for _, format := range []netfile.Format{netfile.JSON, netfile.XML, netfile.YAML, netfile.JSON} {
		net, err := netfile.Decode("net", strings.NewReader(text))
		if err != nil || !slices.Equal(net.Unverified(), want) {
			t.Fatalf("%s: got %v, %v", text, net, err)
		}
		var out strings.Builder
		if err := netfile.Encode(&out, net, format); err != nil {
			t.Fatal(err)
		}
		text = out.String()
	}
	var net cpnet.Net
	if err := json.Unmarshal([]byte(text), &net); err != nil || !slices.Equal(net.Unverified(), want) {
		t.Errorf("encoding/json gives %v, %v", net.Unverified(), err)
	}
}

func TestBadUnverifiedNamesItsLine(t *testing.T) {
	const variable = "<PREFERENCE-VARIABLE><VARIABLE-NAME>main</VARIABLE-NAME><DOMAIN-VALUE>fish</DOMAIN-VALUE></PREFERENCE-VARIABLE>"
	for _, text := range []string{
		"attributes: {main: [fish]}\nunverified: [mian]",
		"attributes: {main: [fish]}\nunverified: true",
		"<PREFERENCE-SPECIFICATION>" + variable + "\n<UNVERIFIED>mian</UNVERIFIED></PREFERENCE-SPECIFICATION>",
	} {
		if _, err := netfile.Decode("net", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), "net:2: ") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
