package cpnet

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// netJSON is a net as the net file has it.
type netJSON struct {
	Attributes  object[[]string]        `json:"attributes"`
	Preferences object[[]statementJSON] `json:"preferences"`
	DependsOn   object[[]string]        `json:"depends_on,omitempty"`
	Forbidden   []Assignment            `json:"forbidden,omitempty"`
	Unverified  []string                `json:"unverified,omitempty"`
}

type statementJSON struct {
	When  Assignment `json:"when,omitempty"`
	Order Order      `json:"order"`
}

// MarshalJSON writes {"attributes": ..., "preferences": ...}, both in the order
// of the attributes.
func (n *Net) MarshalJSON() ([]byte, error) {
	wire := netJSON{Forbidden: n.constraints.Forbidden, Unverified: n.Unverified()}
	for _, dependence := range n.constraints.DependsOn {
		wire.DependsOn = append(wire.DependsOn, member[[]string]{dependence.Attribute, dependence.On})
	}
	for i, attribute := range n.attributes {
		wire.Attributes = append(wire.Attributes, member[[]string]{attribute.Name, attribute.Values})
		var rows []statementJSON
		for _, r := range n.rules[i] {
			rows = append(rows, statementJSON{n.statements[r.statement].When, n.statements[r.statement].Order})
		}
		if rows != nil {
			wire.Preferences = append(wire.Preferences, member[[]statementJSON]{attribute.Name, rows})
		}
	}
	return encode(wire)
}

// UnmarshalJSON reads what MarshalJSON writes, and checks it as [New] does.
func (n *Net) UnmarshalJSON(data []byte) error {
	var wire netJSON
	if err := strictDecoder(data).Decode(&wire); err != nil {
		return err
	}
	var attributes []Attribute
	for _, m := range wire.Attributes {
		attributes = append(attributes, Attribute{m.key, m.value})
	}
	var statements []Statement
	for _, m := range wire.Preferences {
		for _, row := range m.value {
			statements = append(statements, Statement{m.key, row.When, row.Order})
		}
	}
	constraints := Constraints{Forbidden: wire.Forbidden}
	for _, m := range wire.DependsOn {
		constraints.DependsOn = append(constraints.DependsOn, Dependence{m.key, m.value})
	}
	net, err := New(attributes, statements)
	if err == nil {
		net, err = net.Constrain(constraints)
	}
	if err == nil {
		net, err = net.Doubt(wire.Unverified)
	}
	if err != nil {
		return err
	}
	*n = *net
	return nil
}

// MarshalJSON writes an object such as {"main":"fish","wine":"red"}.
func (a Assignment) MarshalJSON() ([]byte, error) {
	wire := make(object[string], len(a))
	for i, setting := range a {
		wire[i] = member[string]{setting.Attribute, setting.Value}
	}
	return wire.MarshalJSON()
}

// UnmarshalJSON reads an object of strings, and keeps the order of its keys.
func (a *Assignment) UnmarshalJSON(data []byte) error {
	var wire object[string]
	if err := wire.UnmarshalJSON(data); err != nil {
		return err
	}
	*a = nil
	for _, m := range wire {
		*a = append(*a, Setting{m.key, m.value})
	}
	return nil
}

// MarshalJSON writes a list such as ["white",["red","none"]].
func (o Order) MarshalJSON() ([]byte, error) {
	wire := make([]tierJSON, len(o))
	for i, tier := range o {
		wire[i] = tier
	}
	return encode(wire)
}

// UnmarshalJSON reads a list of values and lists of values.
func (o *Order) UnmarshalJSON(data []byte) error {
	var wire []tierJSON
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	*o = make(Order, len(wire))
	for i, tier := range wire {
		(*o)[i] = tier
	}
	return nil
}

type tierJSON []string

func (t tierJSON) MarshalJSON() ([]byte, error) {
	if len(t) == 1 {
		return encode(t[0])
	}
	return encode([]string(t))
}

func (t *tierJSON) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, (*[]string)(t))
	}
	*t = tierJSON{""}
	return json.Unmarshal(data, &(*t)[0])
}

// object is a JSON object that keeps its keys in order, as a map would not.
type object[V any] []member[V]

type member[V any] struct {
	key   string
	value V
}

func (o object[V]) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(o))
	for i, m := range o {
		key, keyErr := encode(m.key)
		value, valueErr := encode(m.value)
		if err := errors.Join(keyErr, valueErr); err != nil {
			return nil, err
		}
		members[i] = fmt.Appendf(nil, "%s:%s", key, value)
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

func (o *object[V]) UnmarshalJSON(data []byte) error {
	decoder := strictDecoder(data)
	start, err := decoder.Token()
	if err != nil || start == nil {
		return err
	}
	if start != json.Delim('{') {
		return errors.New("expected an object whose keys are attributes")
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		m := member[V]{key: fmt.Sprint(key)}
		if err := decoder.Decode(&m.value); err != nil {
			return fmt.Errorf("%q: %w", m.key, err)
		}
		*o = append(*o, m)
	}
	return nil
}

func strictDecoder(data []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder
}

// encode leaves it to the outermost encoder whether "<" is escaped.
func encode[V any](value V) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}
