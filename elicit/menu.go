package elicit

import (
	"errors"
	"slices"

	"github.com/sonde/sonde/cpnet"
)

// menu is a spec, arranged for asking about.
type menu struct {
	// original is the spec as it was given. In spec, each attribute's first
	// value is that of an outcome that is allowed, since questions stay near it.
	original, spec *cpnet.Net
	domains        domains
	// given holds the attributes whose preferences the spec states in full, and
	// partly those of which it states some.
	given, partly set
	// allowed holds, for each attribute, those that may be its parents.
	allowed []set
	seed    uint64
}

func newMenu(spec *cpnet.Net, seed uint64) (*menu, error) {
	if spec == nil || len(spec.Attributes()) == 0 {
		return nil, errors.New("there are no attributes to ask about")
	}
	audit, err := spec.Audit()
	if err != nil {
		return nil, err
	}
	m := &menu{original: spec, spec: spec, seed: seed}
	for attribute, a := range spec.Attributes() {
		m.domains = append(m.domains, len(a.Values))
		if len(a.Values) > 1 && !slices.ContainsFunc(audit.Incomplete, func(gap cpnet.Gap) bool { return gap.Attribute == a.Name }) {
			m.given = m.given.With(attribute)
		}
	}
	for _, statement := range spec.Statements() {
		m.partly |= set(0).With(m.position(statement.Attribute)) &^ m.given
	}
	for attribute := range m.domains {
		m.allowed = append(m.allowed, m.domains.varying().Without(attribute))
	}
	for _, dependence := range spec.Constraints().DependsOn {
		var on set
		for _, name := range dependence.On {
			on = on.With(m.position(name))
		}
		m.allowed[m.position(dependence.Attribute)] &= on
	}
	if len(spec.Constraints().Forbidden) > 0 {
		err = m.rebase()
	}
	return m, err
}

func (m *menu) position(name string) int {
	return slices.IndexFunc(m.spec.Attributes(), func(a cpnet.Attribute) bool { return a.Name == name })
}

// asked returns the attributes that need questions.
func (m *menu) asked() set { return m.domains.varying() &^ m.given }

// rebase puts first the values of an allowed outcome with few forbidden neighbours.
func (m *menu) rebase() error {
	bare, _ := cpnet.New(m.spec.Attributes(), nil) // the attributes are a net's already
	bare, _ = bare.Constrain(m.spec.Constraints())
	first, err := bare.Best(nil)
	if err != nil {
		return err
	}
	base, _ := bare.Outcome(first)
	neighbours := func(visit func()) {
		for attribute, present := range slices.Clone(base) {
			for base[attribute] = range m.domains[attribute] {
				visit()
			}
			base[attribute] = present
		}
	}
	hindrance := func() (count int) {
		neighbours(func() {
			if bare.Forbids(base) {
				count++
			}
		})
		return count
	}
	for best, least, moved := slices.Clone(base), hindrance(), true; moved; copy(base, best) {
		moved = false
		neighbours(func() {
			if count := hindrance(); count < least && !bare.Forbids(base) {
				best, least, moved = slices.Clone(base), count, true
			}
		})
	}
	attributes := slices.Clone(m.spec.Attributes())
	for i, a := range attributes {
		attributes[i].Values = slices.Concat(a.Values[base[i]:], a.Values[:base[i]])
	}
	if m.spec, err = cpnet.New(attributes, m.spec.Statements()); err == nil {
		m.spec, err = m.spec.Constrain(m.original.Constraints())
	}
	return err
}

// forbids reports whether either outcome of a swap is forbidden.
func (m *menu) forbids(s swap) bool {
	return len(m.spec.Constraints().Forbidden) > 0 &&
		(m.spec.Forbids(m.domains.outcome(s.context.with(s.attribute, s.pair.a))) || m.spec.Forbids(m.domains.outcome(s.context.with(s.attribute, s.pair.b))))
}

// maxDetour bounds the contexts that avoiding tries.
const maxDetour = 2000

// avoiding returns a swap that is not forbidden and differs from s only in some
// attributes that cannot matter, or else s.
func (m *menu) avoiding(s swap, idle set) swap {
	if !m.forbids(s) {
		return s
	}
	var involved set
	for _, combination := range m.spec.Constraints().Forbidden {
		for _, setting := range combination {
			involved = involved.With(m.position(setting.Attribute))
		}
	}
	idle, tries := idle.Without(s.attribute)&involved, 0
	for values := range m.domains.contexts(idle) {
		other := swap{s.attribute, s.context.taking(idle, values), s.pair}
		if tries++; tries > maxDetour {
			break
		}
		if !m.forbids(other) {
			return other
		}
	}
	return s
}

// net returns the spec with some statements beside those that it gives in full.
func (m *menu) net(learnt []cpnet.Statement) *cpnet.Net {
	for _, statement := range m.original.Statements() {
		if m.given.Has(m.position(statement.Attribute)) {
			learnt = append(learnt, statement)
		}
	}
	// The names are the spec's own, and statements share a condition only if they
	// come from one ranking, so there is nothing to refuse.
	net, _ := cpnet.New(m.original.Attributes(), learnt)
	net, _ = net.Constrain(m.original.Constraints())
	return net
}

// statements spells out a ranking under the values that a context gives some parents.
func (m *menu) statements(attribute int, parents set, key context, known ranking) (statements []cpnet.Statement) {
	a := m.spec.Attributes()[attribute]
	for _, tiers := range known.chains() {
		statements = append(statements, cpnet.Statement{Attribute: a.Name, When: m.when(parents, key), Order: order(a, tiers)})
	}
	return statements
}

// stated returns the spec's own ranking of an attribute in a context.
func (m *menu) stated(attribute int, where context) ranking {
	known, outcome := newRanking(m.domains[attribute]), m.domains.outcome(where)
	for p := range known.pairs() {
		if outcome[attribute] = p.b; m.spec.Improves(outcome, attribute, p.a) {
			known.add(p, better)
		} else if outcome[attribute] = p.a; m.spec.Improves(outcome, attribute, p.b) {
			known.add(p, worse)
		}
	}
	return known
}

func (m *menu) names(attributes set) []string {
	names := []string{}
	for attribute := range attributes.All() {
		names = append(names, m.spec.Attributes()[attribute].Name)
	}
	return names
}
