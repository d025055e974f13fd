package dominance

// outcomeSet numbers outcomes in the order in which they are added.
type outcomeSet struct {
	numbers map[string]int32
	keys    []string
	scratch []byte
}

func (s *outcomeSet) key(outcome []int) []byte {
	s.scratch = s.scratch[:0]
	for _, value := range outcome {
		s.scratch = append(s.scratch, byte(value))
	}
	return s.scratch
}

func (s *outcomeSet) find(outcome []int) (number int32, known bool) {
	number, known = s.numbers[string(s.key(outcome))]
	return number, known
}

func (s *outcomeSet) add(outcome []int) (number int32, isNew bool) {
	if number, known := s.find(outcome); known {
		return number, false
	}
	if s.numbers == nil {
		s.numbers = map[string]int32{}
	}
	key := string(s.scratch)
	s.numbers[key], s.keys = int32(len(s.keys)), append(s.keys, key)
	return int32(len(s.keys) - 1), true
}

// load copies a numbered outcome into another.
func (s *outcomeSet) load(number int32, into []int) []int {
	for i := range into {
		into[i] = int(s.keys[number][i])
	}
	return into
}
