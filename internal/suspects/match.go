package suspects

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Hint is what is known of a failure.
type Hint struct {
	// Stated is the user's own text, and Found what the search has gathered: the test and its output.
	Stated, Found string
}

// Match is how a hint's words occur in the commits of a range.
type Match struct {
	*Range
	// words holds those of the hint that some commit has, in the order of the hint.
	words  []hintWord
	places map[term]int
	// doubt is the chance that the hint misleads.
	doubt float64
}

type hintWord struct {
	term
	written string
	count   int
}

// weight grows slowly with how often the hint has the word.
func (w hintWord) weight() float64 { return 1 + math.Log(float64(w.count)) }

// boilerplate holds the words of any test or shell script, which say nothing of what failed.
const boilerplate = `test fail failure error ok not pass assert assertion expect expected actual got want exit echo cat grep printf
	sh bash env bin usr tmp dev null set cd if then else fi do done for in at is the to of and true false line file
	traceback recent most call last sonde vertex make cmake npm cargo pytest python python3 node run build`

// Match returns how a hint matches, or nil if no commit has any of its words.
func (r *Range) Match(hint Hint) *Match {
	m, ignored := &Match{Range: r, places: map[term]int{}, doubt: unaskedShare}, map[term]bool{}
	eachWord(boilerplate, func(word []byte, _ string) { ignored[termOf(word)] = true })
	add := func(text string, count int) {
		eachWord(text, func(word []byte, written string) {
			t := termOf(word)
			if r.holders[t] == 0 || ignored[t] {
				return
			}
			if _, known := m.places[t]; !known {
				m.places[t], m.words = len(m.words), append(m.words, hintWord{term: t, written: written})
			}
			m.words[m.places[t]].count += count
		})
	}
	if add(hint.Stated, statedWeight); m.words != nil {
		m.doubt = misleadingShare
	}
	if add(hint.Found, 1); m.words == nil {
		return nil
	}
	return m
}

// rarity is a word's inverse document frequency.
func (r *Range) rarity(t term) float64 {
	return math.Log(float64(len(r.commits)+1) / (float64(r.holders[t]) + 0.5))
}

// measure counts the holders of each word, and then gives each part of each commit its length as a vector of rarities.
func (r *Range) measure() {
	r.holders, r.norms = map[term]int{}, make([][parts]float64, len(r.commits))
	for i := range r.commits {
		for _, t := range r.commits[i].terms[whole] {
			r.holders[t]++
		}
	}
	for p := range parts {
		filled := 0
		for i := range r.commits {
			// Whole numbers add up alike in any order, and the order of terms differs from run to run.
			const scale = 1 << 20
			var squares int64
			for _, t := range r.commits[i].terms[p] {
				rarity := r.rarity(t)
				squares += int64(scale * rarity * rarity)
			}
			if r.norms[i][p] = math.Sqrt(float64(squares) / scale); squares > 0 {
				r.meanNorms[p], filled = r.meanNorms[p]+r.norms[i][p], filled+1
			}
		}
		r.meanNorms[p] /= float64(max(1, filled))
	}
}

// shared returns the words of the hint that a part of a commit has, in the order of the hint.
func (m *Match) shared(commit int, p part) (words []hintWord) {
	var places []int
	for _, t := range m.commits[commit].terms[p] {
		if place, ok := m.places[t]; ok {
			places = append(places, place)
		}
	}
	slices.Sort(places)
	for _, place := range places {
		words = append(words, m.words[place])
	}
	return words
}

// share is a commit's part of a word's evidence, which is divided among all that have it.
func (m *Match) share(w hintWord) float64 {
	return w.weight() * m.rarity(w.term) / float64(m.holders[w.term])
}

// scores returns, by commit, the sum of a score over the words that a part shares with the hint, for its length.
func (m *Match) scores(p part, score func(hintWord) float64) []float64 {
	scores := make([]float64, len(m.commits))
	for i := range scores {
		for _, w := range m.shared(i, p) {
			scores[i] += score(w) / (m.norms[i][p] + pivot*m.meanNorms[p])
		}
	}
	return scores
}

// Features returns, by commit, what Model.Match multiplies: its share of the evidence against the
// mean, and then for each part its cosine with the hint, against the highest.
func (m *Match) Features() [][]float64 {
	features, shares, mean := make([][]float64, len(m.commits)), m.scores(whole, m.share), 0.0
	for _, share := range shares {
		mean += share / float64(len(shares))
	}
	for i, share := range shares {
		features[i] = []float64{math.Log1p(share / mean)}
	}
	for p := range parts {
		cosines := m.scores(p, func(w hintWord) float64 { return w.weight() * m.rarity(w.term) * m.rarity(w.term) })
		highest := cmp.Or(slices.Max(cosines), 1)
		for i, cosine := range cosines {
			features[i] = append(features[i], cosine/highest)
		}
	}
	return features
}

// Words returns the most telling words that a commit shares with the hint, as that has them.
func (m *Match) Words(commit, most int) (words []string) {
	shared := m.shared(commit, whole)
	slices.SortStableFunc(shared, func(a, b hintWord) int {
		return cmp.Or(cmp.Compare(m.share(b), m.share(a)), len(b.written)-len(a.written))
	})
	for _, w := range shared {
		isPart := slices.ContainsFunc(words, func(name string) bool { return strings.Contains(name, w.written) })
		if !isPart && len(words) < most && 2*m.holders[w.term] <= len(m.commits) {
			words = append(words, w.written)
		}
	}
	return words
}
