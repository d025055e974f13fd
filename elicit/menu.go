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
	bans    []ban
	seed    uint64
}

// trusted returns a spec without its statements on unverified attributes, which
// have to be asked about.
func trusted(spec *cpnet.Net) *cpnet.Net {
	unverified := spec.Unverified()
	if unverified == nil {
		return spec
	}
	statements := slices.DeleteFunc(spec.Statements(), func(s cpnet.Statement) bool { return slices.Contains(unverified, s.Attribute) })
	net, _ := cpnet.New(spec.Attributes(), statements) // they are part of a net
	net, _ = net.Constrain(spec.Constraints())
	return net
}

// feasible also leaves out the values that no allowed outcome has.
func feasible(spec *cpnet.Net) *cpnet.Net { return trusted(spec).Feasible() }

func whole(spec *cpnet.Net) *cpnet.Net { return spec }

// newMenu asks about the part of a spec that a function returns.
func newMenu(original *cpnet.Net, part func(*cpnet.Net) *cpnet.Net, seed uint64) (*menu, error) {
	if original == nil || len(original.Attributes()) == 0 {
		return nil, errors.New("there are no attributes to ask about")
	}
	spec := part(original)
	audit, err := spec.Audit()
	if err != nil {
		return nil, err
	}
	m := &menu{original: original, spec: spec, seed: seed}
	for attribute, a := range spec.Attributes() {
		m.domains = append(m.domains, len(a.Values))
		if len(a.Values) > 1 && !slices.ContainsFunc(audit.Incomplete, func(gap cpnet.Gap) bool { return gap.Attribute == a.Name }) {
			m.given = m.given.With(attribute)
		}
	}
	m.findPartly()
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
		if err := m.rebase(); err != nil {
			return nil, err
		}
	}
	for _, combination := range spec.Constraints().Forbidden {
		m.bans = append(m.bans, m.banOf(combination))
	}
	return m, nil
}

// newWideMenu asks about the values that cannot be had too, so an attribute is given
// only if the spec orders those as well.
func newWideMenu(original *cpnet.Net, seed uint64) (*menu, error) {
	m, err := newMenu(original, trusted, seed)
	if err != nil {
		return nil, err
	}
	unconstrained, _ := m.spec.Constrain(cpnet.Constraints{}) // there is nothing to refuse
	audit, err := unconstrained.Audit()
	for _, gap := range audit.Incomplete {
		m.given = m.given.Without(m.position(gap.Attribute))
	}
	m.findPartly()
	return m, err
}

func (m *menu) findPartly() {
	for _, statement := range m.spec.Statements() {
		m.partly |= set(0).With(m.position(statement.Attribute)) &^ m.given
	}
}

// lacks reports whether a question shows a value that the menu has left out.
func (m *menu) lacks(q Question) bool {
	return slices.ContainsFunc(slices.Concat(q.A, q.B), func(setting cpnet.Setting) bool {
		at := m.position(setting.Attribute)
		return at >= 0 && !slices.Contains(m.spec.Attributes()[at].Values, setting.Value) &&
			slices.Contains(m.original.Attributes()[at].Values, setting.Value)
	})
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
		m.spec, err = m.spec.Constrain(bare.Constraints())
	}
	return err
}

// net returns the spec with some statements beside those that it gives in full.
func (m *menu) net(learnt []cpnet.Statement, unverified set) *cpnet.Net {
	for _, statement := range m.original.Statements() {
		if m.given.Has(m.position(statement.Attribute)) {
			learnt = append(learnt, statement)
		}
	}
	// The names are the spec's own, and statements share a condition only if they
	// come from one ranking, so there is nothing to refuse.
	net, _ := cpnet.New(m.original.Attributes(), learnt)
	net, _ = net.Constrain(m.original.Constraints())
	net, _ = net.Doubt(m.names(unverified))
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
	known, a, outcome := m.preferred(attribute, where), m.spec.Attributes()[attribute], m.assignment(where)
	for _, statement := range m.spec.Statements() {
		if statement.Attribute != a.Name || !applies(statement, outcome) {
			continue
		}
		for _, tier := range statement.Order {
			for _, value := range tier[1:] {
				known.add(pairOf(slices.Index(a.Values, tier[0]), slices.Index(a.Values, value)), tied)
			}
		}
	}
	return known
}

func applies(statement cpnet.Statement, outcome cpnet.Assignment) bool {
	return !slices.ContainsFunc(statement.When, func(setting cpnet.Setting) bool { return !slices.Contains(outcome, setting) })
}

// preferred is stated without the ties.
func (m *menu) preferred(attribute int, where context) ranking {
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
