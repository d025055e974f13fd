package textio

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/sonde/sonde/internal/fileio"
)

func isWorkbook(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// readWorkbook fills the file from the first sheet that holds anything.
func (f *File) readWorkbook(data []byte) (err error) {
	defer func() {
		if recover() != nil { // the library indexes by what the file says
			err = errors.New("damaged workbook")
		}
	}()
	options := excelize.Options{UnzipSizeLimit: fileio.MaxSize, UnzipXMLSizeLimit: fileio.MaxSize}
	book, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return fmt.Errorf("not a workbook that can be read: %w", err)
	}
	defer book.Close()
	sheets := book.GetSheetList()
	for _, sheet := range sheets {
		cells, err := book.GetRows(sheet)
		if err != nil {
			return fmt.Errorf("sheet %q: %w", sheet, err)
		}
		var text strings.Builder
		for i, row := range cells {
			f.workbook = appendRow(f.workbook, i+1, row)
			text.WriteString(strings.Join(row, "\t") + "\n")
		}
		if f.Text = text.String(); f.workbook != nil {
			if len(sheets) > 1 {
				f.Notef("read sheet %q, the first of %d to hold anything", sheet, len(sheets))
			}
			break
		}
	}
	return nil
}

// IsWorkbook reports whether the file is a spreadsheet and not text.
func (f *File) IsWorkbook() bool { return f.workbook != nil }
