package session_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/kinds/graph"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/journal"
)

// user runs searches of the line a to g, in a folder of their own.
type user struct {
	*testing.T
	said strings.Builder
}

func newUser(t *testing.T) *user {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	u := &user{T: t}
	u.must(os.WriteFile("line", []byte("a b\nb c\nc d\nd e\ne f\nf g\n"), 0o666))
	return u
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) wantRefusal(err error, reason string) {
	u.Helper()
	if !console.IsBadInput(err) || !strings.Contains(err.Error(), reason) {
		u.Errorf("got %v, want a refusal with %q", err, reason)
	}
}

// engine returns one whose sessions are given to act, where there would be a terminal.
func (u *user) engine(act func(*session.Session)) *session.Engine {
	return &session.Engine{
		Console: &console.Console{Out: &u.said, Log: &u.said}, Kinds: []session.Kind{graph.Kind},
		Drive: func(ctx context.Context, s *session.Session) error {
			return s.Ask(ctx, func() error {
				act(s)
				return nil
			})
		},
	}
}

func (u *user) run(e *session.Engine, c *console.Command, line string) error {
	e.Given = c.Flags()
	u.must(e.Given.Parse(strings.Fields(line)))
	args, err := c.Parse(e.Given.Args(), e.Given.ArgsLenAtDash())
	u.must(err)
	return c.Run(u.Context(), args)
}

func (u *user) find(line string, act func(*session.Session)) error {
	e := u.engine(act)
	return u.run(e, graph.Kind.Commands(e)[0], line)
}

func (u *user) resume(line string, act func(*session.Session)) error {
	e, c := u.engine(act), &console.Command{Args: []string{"--"}}
	who := e.BindResume(c.Flags())
	c.Run = func(ctx context.Context, args console.Args) error {
		who.Command = args.Command
		return e.Resume(ctx, *who)
	}
	return u.run(e, c, line)
}

// tell gives pairs of a question and its answer.
func tell(s *session.Session, pairs string) error {
	var replies []session.Reply
	for pair := range slices.Chunk(strings.Fields(pairs), 2) {
		replies = append(replies, s.Identify(pair[0], pair[1]))
	}
	return s.Tell(replies...)
}

func (u *user) tells(pairs string) func(*session.Session) {
	return func(s *session.Session) { u.must(tell(s, pairs)) }
}

// wantAnswers checks what the latest search's journal holds.
func (u *user) wantAnswers(want string) {
	u.Helper()
	s, err := u.engine(nil).Open(u.Context(), "", false)
	u.must(err)
	defer s.Close()
	var got []string
	for _, answer := range s.Answers() {
		got = append(got, strings.Join(strings.Fields(answer.Text()), " "))
	}
	if strings.Join(got, ", ") != want {
		u.Errorf("the answers are %q, want %q", got, want)
	}
}

func nothing(*session.Session) {}

func TestASearchIsStartedAndAnswered(t *testing.T) {
	u := newUser(t)
	u.must(u.find("line --strategy chains", func(s *session.Session) {
		for _, step := range []struct{ vertex, answer string }{{"d", "bad"}, {"b", "good"}, {"c", "good"}} {
			open := s.Open()
			if len(open) != 1 || open[0].Name != step.vertex {
				t.Fatalf("open are %v, want %s", open, step.vertex)
			}
			u.must(s.Tell(session.Reply{ID: open[0].ID, Words: step.answer}))
		}
		if status := s.Progress().Status; status != inquiry.Complete || len(s.Open()) > 0 {
			t.Errorf("the search is %s", status)
		}
		if counts, err := s.Undecided(); err != nil || !slices.Equal(counts, []int{7, 3, 1, 0}) {
			t.Errorf("undecided were %v, %v", counts, err)
		}
	}))
	u.wantAnswers("bad d, good b, good c")
}

func TestOnlyTheSameProblemRejoinsAJournal(t *testing.T) {
	u := newUser(t)
	u.must(u.find("line --journal j", u.tells("d bad")))
	u.must(u.find("line --journal j", u.tells("b good")))
	u.wantRefusal(u.find("line --journal j --reverse", nothing), "j is the journal of another problem")
	u.wantRefusal(u.find("line --journal j --contexts 2", nothing), "j is the journal of another problem")
	u.wantAnswers("bad d, good b")
}

func TestAJournalHasOneWriter(t *testing.T) {
	u := newUser(t)
	u.must(u.find("line", func(s *session.Session) {
		u.must(tell(s, "d bad"))
		u.wantAnswers("bad d")
		if err := u.resume("", nothing); !errors.Is(err, journal.ErrLocked) {
			t.Errorf("a second writer got %v", err)
		}
	}))
}

func TestTellTakesAllRepliesOrNone(t *testing.T) {
	u := newUser(t)
	u.must(u.find("line --strategy chains --manual", func(s *session.Session) {
		_, err := s.HandOut()
		u.must(err)
	}))
	u.must(u.resume("", func(s *session.Session) {
		u.must(tell(s, "1 bad"))
		for pairs, reason := range map[string]string{
			"a good b maybe": `"maybe" is not a verdict`, "a good zebra bad": `unknown vertex "zebra"`, "1 good": "test 1 is answered",
			"9 bad": "no test has id 9", "0 bad": "no open test has id 0", "-1 bad": "no open test has id -1",
		} {
			u.wantRefusal(tell(s, pairs), reason)
		}
		u.must(tell(s, "d bad a good"))
	}))
	u.wantAnswers("bad d, good a")
}

func TestUndo(t *testing.T) {
	u := newUser(t)
	u.must(u.find("line", u.tells("a good g bad b good f bad")))
	u.must(u.resume("", func(s *session.Session) {
		for _, question := range []string{"", "a", "2"} {
			u.must(s.Undo(question))
		}
		u.wantRefusal(s.Undo("2"), "")
		if err := s.Undo("c"); !errors.Is(err, inquiry.ErrNothingToUndo) {
			t.Errorf("undoing what was never told: %v", err)
		}
	}))
	u.wantAnswers("good b")
}

func TestResumeChangesOnlyTheSettingsGiven(t *testing.T) {
	u := newUser(t)
	u.must(u.find("line --seed 7 --budget 3 --cost 2", u.tells("a good g bad")))
	for _, step := range []struct {
		flags, answers        string
		jobs, budget, carried int
	}{
		{flags: "--cost 5", jobs: 1, budget: 3},
		{flags: "--jobs 2", answers: "b good", jobs: 2, budget: 3, carried: 2},
		{jobs: 2, budget: 0, carried: 2}, // the budget was spent
	} {
		u.must(u.resume(step.flags, func(s *session.Session) {
			got := s.Settings
			if got.Seed != 7 || got.Cost.Each != 5 || got.Jobs != step.jobs || got.Budget != step.budget || got.Carried != step.carried {
				t.Errorf("after %q the settings are %+v", step.flags, got)
			}
			u.must(tell(s, step.answers))
		}))
	}
	u.wantRefusal(u.resume("--jobs 0", nothing), "--jobs must be at least 1")
}

func TestOneCommandsAnswersDoNotPassForAnothers(t *testing.T) {
	u := newUser(t)
	runs := func(s *session.Session) { u.must(s.Run(t.Context(), nil)) }
	u.must(u.find("line --journal j --strategy chains --budget 1 -- false", runs))
	u.wantRefusal(u.find("line --journal j -- true", runs), "j holds the answers of another command: false")
	u.must(u.resume("-- true", func(s *session.Session) {
		runs(s)
		u.must(s.Show(s.Result(nil)))
	}))
	if !strings.Contains(u.said.String(), "1 of these answers came from another command: false") {
		t.Errorf("no warning in:\n%s", &u.said)
	}
	u.wantAnswers("bad d, good b, good c")
	u.wantRefusal(u.resume("-- false", runs), "this search is over")
}
