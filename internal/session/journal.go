package session

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/journal"
)

func (s *Search) lock() (err error) {
	if s.writer, err = journal.Open(s.Path); err != nil {
		return err
	}
	s.contents = s.writer.Contents()
	s.sayIfTruncated()
	return nil
}

func (s *Search) sayIfTruncated() {
	if s.contents != nil && s.contents.Torn {
		s.Say("%s: dropped a torn last line; every recorded answer is kept", s.Path)
	}
}

// Close releases the journal.
func (s *Search) Close() {
	if s.writer != nil {
		_ = s.writer.Close() // every line was synced as it was written
	}
}

// decode reads the settings and the problem from the journal's contents.
func (s *Search) decode() (err error) {
	if s.contents == nil {
		return &textio.Error{File: s.Path, Cause: errors.New("the journal holds no search")}
	}
	s.Settings = schema.DefaultSettings()
	if err := decodeSettings(s, &s.Settings); err != nil {
		return err
	}
	if err := s.Settings.Check(); err != nil {
		return s.DamagedSettings(err)
	}
	for _, kind := range s.Kinds {
		if s.Problem, err = kind.Open(s, s.contents); s.Problem != nil || err != nil {
			return err
		}
	}
	return &textio.Error{File: s.Path, Cause: fmt.Errorf("cannot read a search of kind %q; it may need a newer sonde", s.contents.Kind)}
}

// record creates the journal, or adds the settings to it if they have changed,
// and makes it the latest that belongs where the user is.
func (s *Search) record() (err error) {
	if s.Who.NoJournal {
		return nil
	}
	if s.contents == nil {
		err = s.create()
	} else {
		err = s.RecordSettings()
	}
	if err != nil {
		return err
	}
	if err := store.Note(s.Path, s.repository()); err != nil {
		s.Say("later commands will need --journal, since the latest search cannot be noted: %s", err)
	}
	return nil
}

func (s *Search) encodeSettings() ([]byte, error) {
	record := s.Problem.Record()
	return join(ObjectOf(s.Settings), record.Other, record.Choosing)
}

// RecordSettings adds the settings to the journal, if it is being written and they have changed.
func (s *Search) RecordSettings() error {
	if s.writer == nil {
		return nil
	}
	settings, err := s.encodeSettings()
	if err != nil || bytes.Equal(settings, s.contents.Settings) {
		return err
	}
	return s.writer.Configure(settings)
}

func (s *Search) create() error {
	record := s.Problem.Record()
	problem, problemErr := record.Problem()
	settings, err := s.encodeSettings()
	if err = errors.Join(problemErr, err); err == nil && s.Path == "" {
		s.Path, err = store.NewJournal(record.Kind)
	}
	if err == nil && s.writer == nil {
		err = s.lock()
	}
	if err == nil {
		err = s.writer.Start(record.Kind, problem, settings)
	}
	if err == nil {
		s.contents = s.writer.Contents()
	}
	return err
}

// opaque is a question or an answer of any kind.
type opaque struct{ json.RawMessage }

func (o opaque) String() string { return string(o.RawMessage) }

// storedFacts returns the journal's answers, without their meaning.
func (s *Search) storedFacts() ([]inquiry.Fact[opaque, opaque], error) {
	history, err := journal.History[opaque, opaque](s.contents)
	return history.Facts, err
}
