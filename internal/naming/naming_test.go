package naming

import (
	"slices"
	"strings"
	"testing"
)

func TestUnknownSuggestsOnlyWhatIsNear(t *testing.T) {
	known := slices.Values([]string{"clean", "model.shop.orders", "report"})
	for name, want := range map[string]string{
		"reprot": `"report"?`,
		"orders": `"model.shop.orders"?`,
		"xyzzy":  `"xyzzy"; use one of "clean", "model.shop.orders", "report"`,
	} {
		if got := Unknown("vertex", name, known).Error(); !strings.HasSuffix(got, want) {
			t.Errorf("%s: %s", name, got)
		}
	}
}
