package textio

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// XML reads a file's elements one by one. Its errors name the line.
type XML struct {
	file    *File
	decoder *xml.Decoder
	present xml.StartElement
}

// XML returns a reader for the file.
func (f *File) XML() *XML {
	decoder := xml.NewDecoder(strings.NewReader(f.Text))
	// The text has been decoded already, whatever its prolog says.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return &XML{file: f, decoder: decoder}
}

// Line returns the line that the reader has reached.
func (x *XML) Line() int {
	line, _ := x.decoder.InputPos()
	return line
}

func (x *XML) wrap(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return x.file.Errorf(syntax.Line, "%s", syntax.Msg)
	}
	if err != nil {
		return x.file.Errorf(x.Line(), "%v", err)
	}
	return nil
}

// Expect reads the start of the outermost element, which must have a given name.
func (x *XML) Expect(name string) error {
	root, err := x.Child()
	if errors.Is(err, io.EOF) || err == nil && root.Name.Local != name {
		return x.file.Errorf(x.Line(), "this XML is <%s>, not <%s>", root.Name.Local, name)
	}
	return err
}

// Child returns the next element inside the present one, or io.EOF at its end.
func (x *XML) Child() (xml.StartElement, error) {
	for {
		token, err := x.decoder.Token()
		if err != nil {
			return xml.StartElement{}, x.wrap(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			x.present = token
			return token, nil
		case xml.EndElement:
			return xml.StartElement{}, io.EOF
		}
	}
}

// Text reads the present element to its end, and returns its own text.
func (x *XML) Text() (string, error) {
	var text string
	err := x.Decode(&text)
	return text, err
}

// Decode reads the present element to its end, as xml.Unmarshal would.
func (x *XML) Decode(into any) error {
	return x.wrap(x.decoder.DecodeElement(into, &x.present))
}
