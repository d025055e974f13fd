package cut

// SetPriors replaces [Options.Priors], which must have been given, as more becomes
// known of the fault. The worst case stays as it was promised. Reset keeps the new priors.
func (s *Search) SetPriors(priors []float64) error { return guide(s.s.Problem, priors) }

// SetPriors is as for [Search]. No confidence rests on the priors.
func (f *FlakySearch) SetPriors(priors []float64) error { return guide(f.s.Problem, priors) }

// SetPriors is as for [Search]. No confidence rests on the priors.
func (m *MeasuredSearch) SetPriors(priors []float64) error {
	defer m.s.Reconsider()
	return guide(m.s.Problem, priors)
}
