package textio

import (
	"slices"
	"strings"
	"testing"
)

// written puts values in order, as in "1 = 1.0 < 2".
func written(values []string, reading Reading) string {
	sorted := slices.SortedStableFunc(slices.Values(values), reading.Compare)
	text := sorted[0]
	for i, value := range sorted[1:] {
		if reading.Compare(sorted[i], value) == 0 {
			text += " = " + value
		} else {
			text += " < " + value
		}
	}
	return text
}

func valuesOf(order string) []string {
	return slices.Sorted(slices.Values(strings.Split(strings.ReplaceAll(order, " = ", " < "), " < ")))
}

func TestScaleOrdersAsEachEcosystemDoes(t *testing.T) {
	for _, order := range []string{
		"1.0.0-alpha < 1.0.0-alpha.1 < 1.0.0-alpha.beta < 1.0.0-beta < 1.0.0-beta.2 < 1.0.0-beta.11 < 1.0.0-rc.1 < 1.0.0",
		"v1.9.0 < v1.10.0-rc.1 < v1.10.0 = v1.10.0+build.7 < v2.0.0",
		"v0.0.0-20190101000000-abcdef123456 < v0.0.0-20200101000000-123456abcdef < v0.1.0 < v2.0.0+incompatible",
		"1.0.dev1 < 1.0a1 < 1.0a2.dev4 < 1.0a2 < 1.0a12 < 1.0b2.post3 < 1.0rc1 < 1.0 < 1.0+abc.5 < 1.0+5 < " +
			"1.0.post1.dev2 < 1.0.post1 < 1!0.5",
		"2.0.0rc1 < 2.0.0rc2", "1.9rc1 < 1.11rc1", "1.0.dev1 < 1.0a1.dev1", "1.9-SNAPSHOT < 1.11-SNAPSHOT",
		"go1.9 < go1.20rc1 < go1.20 < go1.20.3 < go1.21rc1 < go1.21.0 < go1.21.10",
		"1.0~~ < 1.0~rc1 < 1.0 < 1.0-1 < 1.0-1ubuntu2 < 1.0-10 < 1.0a < 1.0+dfsg < 1:0.9",
		"1.0.2 < 1.0.2k < 1.1.1 < 1.1.1a < 1.1.1w",
		"1.0-alpha-1-SNAPSHOT < 1.0-alpha-1 < 1.0-M2 < 1.0-RC1 < 1.0-SNAPSHOT < 1.0 = 1.0.Final < 1.0-SP1 < 1.0.1",
		"1 = 1.0 = 1.0.0 < 1.0.1 < 1.9 < 1.11", "v3.8 < v3.11", "3.8 < v3.11",
		"gcc-9 < gcc-9.5 < gcc-12", "python3.8 < python3.11", "lib3.9 < lib3.10", "log4j-2.9.1 < log4j-2.17.0-rc1 < log4j-2.17.0",
		"python:3.9-slim < python:3.11-slim", "31.1-jre < 32.0.0-jre",
		"3.8 < 3.10 < 3.12", "3.1 < 3.9 < 3.10", "20.04 < 20.10 < 22.04",
		"0.05 < 0.25 < 0.5", "1e-3 < 0.25 < 0.5", "-0.5 < -0.25 < 1", "1 = 1.0 < 2.5", "0.05x < 0.25x < 0.5x",
		"v1.2.0-rc1 < v1.2.0-rc1-2-g77aa001 < v1.2.0 < v1.2.0-3-gabc1234 < v1.2.0-14-g0ff1ce2 < v1.10.0",
		"5.4.0-42-generic < 5.4.0-100-generic < 5.15.0-1-generic", "17.0.2+8 < 17.0.2+12 < 17.0.10+7",
		"1.2.3 < 1.2.3-r2 < 1.2.3-r10", "6.1.7601 < 6.3.9600 < 10.0.19041", "-10C < -2.5C < 4C",
		"2024-9-30 < 2024-10-01", "9:30 < 10:15", "2x4 < 2x16", "low < medium < high", "2 < 4 < 5more",
	} {
		values := valuesOf(order)
		if readings := Scale("x", values); len(readings) != 1 {
			t.Errorf("%s has %d readings", order, len(readings))
		} else if got := written(values, readings[0]); got != order {
			t.Errorf("got %s, want %s", got, order)
		}
	}
}

func TestScaleDoesNotGuess(t *testing.T) {
	for _, orders := range []map[string]string{
		{"numbers": "3.11 < 3.8", "versions": "3.8 < 3.11"},
		{"numbers": "0.25 < 0.5", "versions": "0.5 < 0.25"},
		{"numbers": "0.1 = 0.10", "versions": "0.1 < 0.10"},
		{"numbers": "1.25 < 1.50 < 1.7", "versions": "1.7 < 1.25 < 1.50"},
		{"numbers": "1.25GB < 1.5GB", "versions": "1.5GB < 1.25GB"},
		{"numbers": "lr-0.25 < lr-0.5", "versions": "lr-0.5 < lr-0.25"},
		{"numbers": "a0.25_n1 < a0.5_n2", "versions": "a0.5_n2 < a0.25_n1"},
		{"semver": "1.0.0-1 < 1.0.0", "pep440": "1.0.0 < 1.0.0-1"},
		{"semver": "1.0.0-rc10 < 1.0.0-rc9", "pep440": "1.0.0-rc9 < 1.0.0-rc10"},
		{"semver": "2.0.0-p247 < 2.0.0", "debian": "2.0.0 < 2.0.0-p247"},
		{"semver": "v1.2.0-hotfix < v1.2.0", "debian": "v1.2.0 < v1.2.0-hotfix"},
		{"semver": "5.4.0-100-aws < 5.4.0-42-generic", "debian": "5.4.0-42-generic < 5.4.0-100-aws"},
		{"pep440": "3.2a < 3.2", "debian": "3.2 < 3.2a"},
		{"semver": "1.0.0-rc10 < 1.0.0-rc10-2-gabc1234 < 1.0.0-rc9", "pep440": "1.0.0-rc9 < 1.0.0-rc10 < 1.0.0-rc10-2-gabc1234"},
	} {
		for name, order := range orders {
			values := valuesOf(order)
			readings := Scale("x", values)
			if !slices.ContainsFunc(readings, func(r Reading) bool { return r.Name == name }) || len(readings) != 2 {
				t.Errorf("%s has the readings %v", order, readings)
			}
			if readings, err := ScaleAs(name, values); err != nil || len(readings) != 1 || written(values, readings[0]) != order {
				t.Errorf("as %s, %s is not read so: %v", name, order, err)
			}
		}
	}
}

func TestUnitsAndLabelsAreNotVersions(t *testing.T) {
	for _, values := range [][]string{
		{"7b", "500m"}, {"30s", "1.5m", "2h"}, {"3.9-slim", "3.9-alpine"}, {"gcc-9", "clang-12"}, {"1.2.2024", "3.1.2024"},
		{"15.01.23", "02.03.22"}, {"1.000.000", "2.500", "500"}, {"v1.2.0-3-gabc1234", "v1.2.0-3-gfedcba9"},
	} {
		if readings := Scale("x", values); readings != nil {
			t.Errorf("%q has the readings %v", values, readings)
		}
	}
}

func TestAPointThatMayMarkThousandsIsShown(t *testing.T) {
	for order, want := range map[string]bool{"2.500 < 500": false, "1.250 < 2.500": true, "2.5 < 500": true} {
		if readings := Scale("x", valuesOf(order)); len(readings) != 1 || readings[0].Obvious != want {
			t.Errorf("%s has the readings %v", order, readings)
		}
	}
}

func TestAHeadingIsEvidence(t *testing.T) {
	if values := []string{"3,10", "3,9"}; written(values, Scale("python", values)[0]) != "3,9 < 3,10" {
		t.Errorf("%q are not taken for versions", values)
	}
	for heading, want := range map[string]int{
		"python": 1, "Lib Version": 1, "apiVersion": 1, "tls_ver": 1, "conversion": 2, "V": 2, "go_time": 2, "release_rate": 2, "lr": 2,
	} {
		if got := Scale(heading, []string{"3.11", "3.8"}); len(got) != want || got[want-1].Name != AsVersions {
			t.Errorf("%s: got %v", heading, got)
		}
	}
}

func FuzzScale(f *testing.F) {
	f.Add("gcc-1.0rc1-x", "gcc-1:2~a-x", "gcc-1.0-SNAPSHOT-x")
	f.Add("1.0.dev1", "v1!2+a", "1")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		values := []string{a, b, c}
		readings := Scale("", values)
		for _, name := range ReadingNames() {
			named, _ := ScaleAs(name, values)
			readings = append(readings, named...)
		}
		for _, r := range readings {
			if r.Compare(a, a) != 0 || (r.Compare(a, b) < 0) != (r.Compare(b, a) > 0) {
				t.Errorf("%s is no order of %q", r.Name, values)
			}
		}
	})
}
