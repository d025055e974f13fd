package graphfile_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/sonde/sonde/graphfile"
)

func TestAWorkbookMayHaveDroppedTheZeroOfAVersion(t *testing.T) {
	for _, tenth := range []any{3.10, "3.10"} {
		book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "runs.xlsx")
		if err := book.SetSheetCol("Sheet1", "A1", &[]any{"python", 3.8, 3.9, tenth}); err != nil {
			t.Fatal(err)
		}
		if err := book.SaveAs(path); err != nil {
			t.Fatal(err)
		}
		file, err := graphfile.ReadTable(path, []graphfile.Axis{{Column: "python"}})
		if tenth == "3.10" && (err != nil || file.Axes()[0].Order[2] != "3.10") {
			t.Errorf("as text: %v, %v", file, err)
		}
		if tenth != "3.10" && (err == nil || !strings.Contains(err.Error(), `3.1 under "python" may be the version 3.10,`)) {
			t.Errorf("as a number: %v", err)
		}
	}
}
