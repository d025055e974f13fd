package console

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/textio"
)

// Output is the flags of a command that writes a file in one of several formats.
type Output[F ~string] struct {
	Path    string
	Format  F
	formats []F
}

// BindOutput declares -o and --output-format. The first format is the default.
func BindOutput[F ~string](flags *pflag.FlagSet, formats ...F) *Output[F] {
	o := &Output[F]{formats: formats}
	flags.StringVarP(&o.Path, "output", "o", "", "write to `FILE` instead of standard output")
	flags.Var(OneOf(&o.Format, formats...), "output-format",
		fmt.Sprintf("the format to write (default: by the name of the output, or else %s)", formats[0]))
	return o
}

var formatOfExtension = map[string]string{".gv": "dot", ".mmd": "mermaid", ".yml": "yaml"}

// Write sends what encode writes to the file, whole or not at all, or to
// standard output. Inputs names the files that must not be overwritten.
func (o *Output[F]) Write(c *Console, encode func(io.Writer, F) error, inputs ...string) error {
	format, extension := o.Format, strings.ToLower(filepath.Ext(o.Path))
	for _, guess := range []F{F(strings.TrimPrefix(extension, ".")), F(formatOfExtension[extension]), o.formats[0]} {
		if c.JSON && guess == o.formats[0] && slices.Contains(o.formats, "json") {
			guess = "json"
		}
		if format == "" && slices.Contains(o.formats, guess) {
			format = guess
		}
	}
	toFile := o.Path != "" && o.Path != "-"
	if c.JSON && format != "json" && !toFile {
		return Refuse("--json does not go with writing %s, which is all that this command gives", format)
	}
	var text strings.Builder
	if err := encode(&text, format); err != nil {
		return BadInput(err)
	}
	if err := c.WriteOut(o.Path, text.String(), inputs...); err != nil || !c.JSON || format == "json" {
		return err
	}
	return WriteJSON(c.Out, struct {
		Output string `json:"output"`
		Format F      `json:"format"`
	}{o.Path, format})
}

// WriteOut writes text to a file that is none of the inputs, or to standard output if path is empty or "-".
func (c *Console) WriteOut(path, text string, inputs ...string) error {
	write := func(out io.Writer) error {
		_, err := io.WriteString(out, text)
		return err
	}
	if path == "" || path == "-" {
		return write(c.Out)
	}
	if _, err := CheckOutput(path, inputs...); err != nil {
		return err
	}
	defer WillCleanUp()()
	if err := textio.Replace(path, write); err != nil {
		return err
	}
	c.Say("wrote %s", path)
	return nil
}

// CSV returns rows as a spreadsheet opens them.
func CSV(rows [][]string) string {
	var text strings.Builder
	_ = textio.WriteCSV(&text, rows) // a strings.Builder never fails
	return text.String()
}
