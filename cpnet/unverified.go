package cpnet

// Doubt returns the net with the named attributes, and no others, marked as
// unverified: their statements may be missing, wrong, or have conditions that
// are not yet found. The mark changes nothing that follows from the statements.
func (n *Net) Doubt(attributes []string) (*Net, error) {
	doubted := *n
	doubted.unverified = 0
	for _, name := range attributes {
		attribute, err := n.findAttribute(name)
		if err != nil {
			return nil, err
		}
		doubted.unverified = doubted.unverified.With(attribute)
	}
	return &doubted, nil
}

// Unverified names, in their given order, the attributes that [Net.Doubt] marked.
func (n *Net) Unverified() (names []string) {
	for attribute := range n.unverified.All() {
		names = append(names, n.attributes[attribute].Name)
	}
	return names
}
