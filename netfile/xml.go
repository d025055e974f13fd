package netfile

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/naming"
	"github.com/sonde/sonde/internal/textio"
)

type xmlVariable struct {
	XMLName xml.Name `xml:"PREFERENCE-VARIABLE"`
	Name    string   `xml:"VARIABLE-NAME"`
	Values  []string `xml:"DOMAIN-VALUE"`
}

type xmlStatement struct {
	XMLName    xml.Name `xml:"PREFERENCE-STATEMENT"`
	ID         string   `xml:"STATEMENT-ID"`
	Variable   string   `xml:"PREFERENCE-VARIABLE"`
	Conditions []string `xml:"CONDITION"`
	Pairs      []string `xml:"PREFERENCE"`
	Regardless []string `xml:"REGARDLESS-OF"`
}

func trimmed(texts []string) []string {
	for i := range texts {
		texts[i] = strings.TrimSpace(texts[i])
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func readXML(file *textio.File) (*cpnet.Net, error) {
	source := file.XML()
	if err := source.Expect("PREFERENCE-SPECIFICATION"); err != nil {
		return nil, err
	}
	var attributes []cpnet.Attribute
	var statements []cpnet.Statement
	var unverified []string
	var attributeLines, statementLines, unverifiedLines []int
	for {
		element, err := source.Child()
		if errors.Is(err, io.EOF) {
			break
		}
		switch line := source.Line(); {
		case err != nil:
		case element.Name.Local == "PREFERENCE-VARIABLE":
			var variable xmlVariable
			err = source.Decode(&variable)
			attributes = append(attributes, cpnet.Attribute{Name: strings.TrimSpace(variable.Name), Values: trimmed(variable.Values)})
			attributeLines = append(attributeLines, line)
		case element.Name.Local == "PREFERENCE-STATEMENT":
			var written xmlStatement
			if err = source.Decode(&written); err != nil {
				break
			}
			chains, fault := written.statements()
			if fault != nil {
				err = file.Errorf(line, "%w", fault)
			}
			statements, statementLines = append(statements, chains...), append(statementLines, slices.Repeat([]int{line}, len(chains))...)
		case element.Name.Local == "UNVERIFIED":
			var name string
			name, err = source.Text()
			unverified, unverifiedLines = append(unverified, strings.TrimSpace(name)), append(unverifiedLines, line)
		default:
			_, err = source.Text()
		}
		if err != nil {
			return nil, err
		}
	}
	net, err := cpnet.New(attributes, statements)
	if fault, ok := errors.AsType[*cpnet.InputError](err); ok && fault.Statement >= 0 {
		return nil, file.Errorf(statementLines[fault.Statement], "%w", err)
	} else if ok {
		return nil, file.Errorf(attributeLines[fault.Attribute], "%w", err)
	} else if err != nil {
		return nil, file.Errorf(0, "%w", err)
	}
	for i, line := range unverifiedLines {
		if net, err = net.Doubt(unverified[:i+1]); err != nil {
			return nil, file.Errorf(line, "%w", err)
		}
	}
	return net, nil
}

// statements joins the pairs end to end. A total order becomes one statement.
func (s xmlStatement) statements() (statements []cpnet.Statement, err error) {
	if len(trimmed(s.Regardless)) > 0 {
		return nil, errors.New("REGARDLESS-OF belongs to CP-theories; a CP-net cannot state it")
	}
	var when cpnet.Assignment
	for _, condition := range trimmed(s.Conditions) {
		attribute, value, found := strings.Cut(condition, "=")
		if !found {
			return nil, fmt.Errorf("the condition %q is not of the form variable=value", condition)
		}
		when = append(when, cpnet.Setting{Attribute: strings.TrimSpace(attribute), Value: strings.TrimSpace(value)})
	}
	var chains [][]string
	for _, pair := range trimmed(s.Pairs) {
		chain := trimmed(strings.Split(pair, ":"))
		if len(chain) < 2 {
			return nil, fmt.Errorf("the preference %q is not of the form better:worse", pair)
		}
		if at := slices.IndexFunc(chains, func(c []string) bool { return c[len(c)-1] == chain[0] }); at >= 0 {
			chain = slices.Concat(chains[at], chain[1:])
			chains = slices.Delete(chains, at, at+1)
		}
		if at := slices.IndexFunc(chains, func(c []string) bool { return c[0] == chain[len(chain)-1] }); at >= 0 {
			chain = slices.Concat(chain, chains[at][1:])
			chains = slices.Delete(chains, at, at+1)
		}
		chains = append(chains, chain)
	}
	for _, chain := range chains {
		order := slices.Collect(slices.Chunk(chain, 1))
		statements = append(statements, cpnet.Statement{Attribute: strings.TrimSpace(s.Variable), When: when, Order: order})
	}
	return statements, nil
}

func writeXML(w io.Writer, net *cpnet.Net) error {
	if c := net.Constraints(); len(c.Forbidden)+len(c.DependsOn) > 0 {
		return errors.New("XML has no place for forbidden or depends_on; remove them, or use yaml or json")
	}
	var file struct {
		XMLName    xml.Name `xml:"PREFERENCE-SPECIFICATION"`
		Variables  []xmlVariable
		Statements []xmlStatement
		Unverified []string `xml:"UNVERIFIED"`
	}
	file.Unverified = net.Unverified()
	for _, attribute := range net.Attributes() {
		for i, name := range append([]string{attribute.Name}, attribute.Values...) {
			if name != strings.TrimSpace(name) || name != naming.Printable(name) ||
				i == 0 && strings.Contains(name, "=") || i > 0 && strings.Contains(name, ":") {
				return fmt.Errorf("XML cannot hold the name %q; use yaml or json", name)
			}
		}
		file.Variables = append(file.Variables, xmlVariable{Name: attribute.Name, Values: attribute.Values})
	}
	for i, statement := range net.Statements() {
		written := xmlStatement{ID: fmt.Sprint("s", i+1), Variable: statement.Attribute}
		for _, setting := range statement.When {
			written.Conditions = append(written.Conditions, setting.Attribute+"="+setting.Value)
		}
		for tier := 1; tier < len(statement.Order); tier++ {
			for _, better := range statement.Order[tier-1] {
				for _, worse := range statement.Order[tier] {
					written.Pairs = append(written.Pairs, better+":"+worse)
				}
			}
		}
		if written.Pairs != nil {
			file.Statements = append(file.Statements, written)
		} else if len(statement.Order[0]) > 1 {
			return fmt.Errorf("XML cannot say that there is no preference among the values of %q; use yaml or json", statement.Attribute)
		}
	}
	text, err := xml.MarshalIndent(file, "", "  ")
	if err == nil {
		_, err = w.Write(append(text, '\n'))
	}
	return err
}

// ReadQuery reads a dominance query of GenCPnet or CRISNER, which asks whether
// the one outcome is better than the other.
func ReadQuery(path string) (better, worse cpnet.Assignment, err error) {
	file, err := textio.Open(path)
	if err != nil {
		return nil, nil, err
	}
	var query struct {
		Type     string `xml:"QUERY-TYPE"`
		Outcomes []struct {
			Label    string `xml:"LABEL"`
			Settings []struct {
				Variable string `xml:"PREFERENCE-VARIABLE"`
				Value    string `xml:"VALUATION"`
			} `xml:"ASSIGNMENT"`
		} `xml:"OUTCOME"`
	}
	source := file.XML()
	if err = source.Expect("PREFERENCE-QUERY"); err == nil {
		err = source.Decode(&query)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, outcome := range query.Outcomes {
		var values cpnet.Assignment
		for _, setting := range outcome.Settings {
			values = append(values, cpnet.Setting{Attribute: strings.TrimSpace(setting.Variable), Value: strings.TrimSpace(setting.Value)})
		}
		switch textio.Heading(outcome.Label) {
		case "better":
			better = values
		case "worse":
			worse = values
		}
	}
	if textio.Heading(query.Type) != "dominance" || better == nil || worse == nil {
		return nil, nil, file.Errorf(0, "not a DOMINANCE query with a BETTER and a WORSE outcome; for consistency, use 'sonde prefs check'")
	}
	return better, worse, nil
}
