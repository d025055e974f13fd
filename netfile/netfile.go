// Package netfile reads and writes CP-nets as YAML, JSON or XML:
//
//	attributes:
//	  main: [fish, steak]
//	  wine: [red, white, none]
//	preferences:
//	  main:
//	    - order: [fish, steak]
//	  wine:
//	    - {when: {main: fish}, order: [white, red, none]}
//	    - {when: {main: steak}, order: [red, [white, none]]}
//
// An order runs from best to worst, and a nested list holds values between
// which there is no preference. A spec is a net file without preferences. Every
// name is the text that was written: no, 007 and 1.10 are not a boolean and two
// numbers. A file may say "version: 1"; files of that version stay readable.
// "unverified: [wine]" marks attributes as [cpnet.Net.Doubt] does; in XML, each has
// an UNVERIFIED element.
package netfile

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/textio"
)

// Format is a way to write a net.
type Format string

// The formats.
const (
	YAML Format = "yaml"
	JSON Format = "json"
	// XML is the format of GenCPnet and CRISNER. It has no constraints.
	XML Format = "xml"
)

// Read reads the net or spec at path, or on standard input if path is "-". The
// content tells the format. An error names the file and, if it can, the line.
func Read(path string) (*cpnet.Net, error) {
	file, err := textio.Open(path)
	if err != nil {
		return nil, err
	}
	return parse(file)
}

// Decode is Read for a stream, which errors call by name.
func Decode(name string, source io.Reader) (*cpnet.Net, error) {
	file, err := textio.Read(name, source)
	if err != nil {
		return nil, err
	}
	return parse(file)
}

func parse(file *textio.File) (*cpnet.Net, error) {
	if strings.HasPrefix(strings.TrimSpace(file.Text), "<") {
		return readXML(file)
	}
	root, err := file.Tree()
	if err != nil {
		return nil, err
	}
	return (&reader{file: file}).net(root)
}

// Write replaces the file at path, all at once, with the net: as JSON or XML if
// the name ends so, and otherwise as YAML.
func Write(path string, net *cpnet.Net) error {
	format := YAML
	if named := Format(strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")); named == JSON || named == XML {
		format = named
	}
	return textio.Replace(path, func(w io.Writer) error { return Encode(w, net, format) })
}

// Encode writes a net with one attribute or statement on each line.
func Encode(w io.Writer, net *cpnet.Net, format Format) error {
	var text string
	switch format {
	case YAML:
		text = yamlText(net)
	case JSON:
		text = jsonText(net)
	case XML:
		return writeXML(w, net)
	default:
		return fmt.Errorf("unknown net format %q; use yaml, json or xml", format)
	}
	_, err := io.WriteString(w, text)
	return err
}
