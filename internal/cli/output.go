package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/netfile"
)

// output is the flags of a command that writes a file in one of several formats.
type output[F ~string] struct {
	path    string
	format  F
	formats []F
}

// bindOutput declares -o and --output-format. The first format is the default.
func bindOutput[F ~string](command *cobra.Command, formats ...F) *output[F] {
	o := &output[F]{formats: formats}
	command.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE` instead of standard output")
	command.Flags().Var(oneOf[F]{&o.format, formats}, "output-format", fmt.Sprintf("the format to write (default: by the name of the output, or else %s)", formats[0]))
	return o
}

var formatOfExtension = map[string]string{".gv": "dot", ".mmd": "mermaid", ".yml": "yaml"}

// write sends what encode writes to the file, whole or not at all, or to
// standard output. Inputs names the files that must not be overwritten.
func (o *output[F]) write(a *app, encode func(io.Writer, F) error, inputs ...string) error {
	format, extension := o.format, strings.ToLower(filepath.Ext(o.path))
	for _, guess := range []F{F(strings.TrimPrefix(extension, ".")), F(formatOfExtension[extension]), o.formats[0]} {
		if a.json && guess == o.formats[0] && slices.Contains(o.formats, "json") {
			guess = "json"
		}
		if format == "" && slices.Contains(o.formats, guess) {
			format = guess
		}
	}
	toFile := o.path != "" && o.path != "-"
	if a.json && format != "json" && !toFile {
		return badInput(fmt.Errorf("--json does not go with writing %s, which is all that this command gives", format))
	}
	var text strings.Builder
	if err := encode(&text, format); err != nil {
		return badInput(err)
	}
	if err := a.writeOut(o.path, text.String(), inputs...); err != nil || !a.json || format == "json" {
		return err
	}
	return writeJSON(a.out, struct {
		Output string `json:"output"`
		Format F      `json:"format"`
	}{o.path, format})
}

// writeOut writes text to a file, or to standard output if path is empty or "-".
func (a *app) writeOut(path, text string, inputs ...string) error {
	write := func(out io.Writer) error {
		_, err := io.WriteString(out, text)
		return err
	}
	if path == "" || path == "-" {
		return write(a.out)
	}
	if _, err := checkOutput(path, inputs...); err != nil {
		return err
	}
	defer willTidy()()
	if err := textio.Replace(path, write); err != nil {
		return err
	}
	a.say("wrote %s", path)
	return nil
}

// checkOutput makes sure, before any work, that a file can be written and is
// none of the inputs. It returns the file's absolute path.
func checkOutput(path string, inputs ...string) (string, error) {
	if path == "" {
		return "", nil
	}
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case path == "-":
		return "", badInput(errors.New("standard output is taken by the result; name a file"))
	case extension == ".xlsx", extension == ".xls", extension == ".ods":
		return "", badInput(errors.New("sonde writes no workbooks; a spreadsheet opens .csv"))
	case slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".pdf"}, extension):
		return "", badInput(fmt.Errorf("sonde writes no %s files; a browser opens, and prints, .svg and .html", extension))
	case startsWith(path, `{"sonde_journal":`):
		return "", badInput(fmt.Errorf("%s is a journal; write to another file", path))
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	for _, input := range inputs {
		if other, _ := filepath.Abs(input); other == absolute || sameFile(path, input) {
			return "", badInput(fmt.Errorf("%s is an input of this command; write to another file", path))
		}
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", badInput(fmt.Errorf("%s is a folder", path))
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return "", badInput(fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path)))
	}
	return absolute, nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// saveNet writes a net to a file, if one is named.
func (a *app) saveNet(path string, net *cpnet.Net) error {
	if path == "" {
		return nil
	}
	if err := netfile.Write(path, net); err != nil {
		return err
	}
	a.say("wrote %s", path)
	return nil
}

// holdsData reports whether path is a plain file that is not empty. Only such a
// file is looked into before it is replaced: to open a pipe would be to wait for it.
func holdsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// startsWith reports whether there is a file at path that starts with some text.
func startsWith(path, text string) bool {
	if !holdsData(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(text))))
	return strings.EqualFold(string(start), text)
}

// checkReportPath lets a report replace only a page. A resumed search no longer
// knows which files were its inputs.
func checkReportPath(path string) error {
	if holdsData(path) && !strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".htm") && !startsWith(path, "<!doctype html") {
		return badInput(fmt.Errorf("%s exists and is not a page; write the report to another file", path))
	}
	return nil
}

func (a *app) writeCSV(path string, rows [][]string, inputs ...string) error {
	return a.writeOut(path, csvText(rows), inputs...)
}

func csvText(rows [][]string) string {
	var text strings.Builder
	_ = textio.WriteCSV(&text, rows) // a strings.Builder never fails
	return text.String()
}
