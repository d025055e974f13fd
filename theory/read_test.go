package theory_test

import (
	"math/bits"
	"testing"

	"github.com/sonde/sonde/internal/testkit"
	"github.com/sonde/sonde/theory"
)

func FuzzReadClass(f *testing.F) {
	f.Add("name,x,y\nnone,0,0\nleft,1,0\n")
	f.Add("0 1 1\n1 0 1\n")
	f.Add("011\n101\n")
	f.Fuzz(func(t *testing.T, text string) {
		path := testkit.File(t, text)
		class, err := theory.ReadClass(path)
		if testkit.Refused(t, path, err) {
			return
		}
		for _, concept := range class.Concepts {
			if bits.Len64(concept) > class.Instances {
				t.Errorf("the concept %b has more than %d instances", concept, class.Instances)
			}
		}
	})
}
