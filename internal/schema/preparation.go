package schema

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/script"
)

// Patch is a file of --apply, kept whole so that a journal needs no other file.
type Patch struct {
	Name string `json:"name"`
	Diff []byte `json:"diff"`
	// Path is the file as this run was given it. It is not kept, since results and reports are passed on.
	Path string `json:"-"`
}

// PatchNames returns the names of the patches, in order.
func (s Settings) PatchNames() (names []string) {
	for _, patch := range s.Patches {
		names = append(names, patch.Name)
	}
	return names
}

// Preparation is what is done to a vertex before its test. Answers hold only for the one that they were given under.
type Preparation struct {
	Setup string `json:"setup,omitempty"`
	// PatchSum is a checksum of the patches, without their names.
	PatchSum string `json:"patch_sum,omitempty"`
}

// Preparation returns that of the settings.
func (s Settings) Preparation() Preparation {
	p := Preparation{Setup: s.Command.Setup}
	for _, patch := range s.Patches {
		p.PatchSum = fmt.Sprintf("%.8x", sha256.Sum256(append([]byte(p.PatchSum), patch.Diff...)))
	}
	return p
}

// NotePreparation sets PreparedSince, for settings that follow some stored ones.
func (s *Settings) NotePreparation(stored Settings) {
	if s.PreparedSince = stored.PreparedSince; s.Preparation() != stored.Preparation() {
		// A fact's time is cut to the millisecond, and one that comes at once must be later.
		s.PreparedSince = time.Now().UTC().Truncate(time.Millisecond).Add(-time.Nanosecond)
	}
}

// Against says how a former preparation differs from the present one, in words to follow "the command".
func (p Preparation) Against(present Preparation) string {
	switch {
	case p.Setup != present.Setup && p.Setup == "":
		return "without --setup"
	case p.Setup != present.Setup:
		return "with " + phrase.Command("--setup", p.Setup)
	case p.PatchSum == "":
		return "without --apply"
	case present.PatchSum == "":
		return "with --apply"
	}
	return "with other patches"
}

// ResumeFrom returns the words of the resume that gives some stored settings this preparation.
func (s Settings) ResumeFrom(stored Settings) []string {
	words := []string{"resume"}
	if s.Command.Setup != stored.Command.Setup {
		words = append(words, "--setup", s.Command.Setup)
	}
	if s.Preparation().PatchSum == stored.Preparation().PatchSum {
		return words
	}
	for _, patch := range s.Patches {
		words = append(words, "--apply", cmp.Or(patch.Path, patch.Name))
	}
	if len(s.Patches) == 0 {
		words = append(words, "--apply", "")
	}
	return words
}

// ScriptSum returns a checksum of the command's script, or "" if it has none. With a setup,
// a program that is no text is taken to be built by it, and has none.
func (c Command) ScriptSum() string {
	if c.Setup != "" && script.IsBinary(c.Args, c.Dir) {
		return ""
	}
	return script.Sum(c.Args, c.Dir)
}
