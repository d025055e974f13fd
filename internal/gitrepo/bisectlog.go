package gitrepo

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/fileio"
	"github.com/sonde/sonde/internal/lazy"
)

// BisectLog is what `git bisect log` printed.
type BisectLog struct {
	// Marks holds the verdicts in order: Good for old, Bad for new.
	Marks []cut.Observation
	// Initial is how many of them were given to `git bisect start`.
	Initial     int
	FirstParent bool
	Paths       []string
}

// The comments hold hashes, where the start command holds names that may since
// have moved.
var markComment = lazy.Regexp(`^# (\S+): \[([0-9a-f]{7,64})\]`)

// ReadBisectLog reads the log at path.
func ReadBisectLog(path string) (*BisectLog, error) {
	name, data, err := fileio.Load(path)
	if err != nil {
		return nil, err
	}
	text, err := fileio.Decode(data)
	if err == nil && strings.TrimSpace(text) == "" {
		err = errors.New("the file is empty")
	}
	if err != nil {
		return nil, fileio.FileError(name, err)
	}
	log := &BisectLog{}
	terms := map[string]cut.Verdict{"good": cut.Good, "old": cut.Good, "bad": cut.Bad, "new": cut.Bad, "skip": cut.Skip}
	var commented [][]string
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if match := markComment().FindStringSubmatch(line); match != nil {
			commented = append(commented, match[1:])
		}
		if line == "" || line[0] == '#' {
			continue
		}
		words, err := shellquote.Split(strings.Replace(line, "git-bisect ", "git bisect ", 1))
		if err != nil || len(words) < 3 || words[0] != "git" || words[1] != "bisect" {
			return nil, &fileio.Error{File: name, Line: i + 1, Cause: errors.New("not a line of 'git bisect log'")}
		}
		verdict, isMark := terms[words[2]]
		switch {
		case words[2] == "start":
			log.start(words[3:], commented, terms)
		case !isMark:
			return nil, &fileio.Error{File: name, Line: i + 1, Cause: fmt.Errorf("unknown bisect command %q", words[2])}
		default:
			for _, revision := range words[3:] {
				log.Marks = append(log.Marks, cut.Observation{Vertex: revision, Verdict: verdict})
			}
		}
	}
	return log, nil
}

func (log *BisectLog) start(args []string, commented [][]string, terms map[string]cut.Verdict) {
	var revisions []string
	if at := slices.Index(args, "--"); at >= 0 {
		args, log.Paths = args[:at], args[at+1:]
	}
	for i := 0; i < len(args); i++ {
		option, term, joined := strings.Cut(args[i], "=")
		switch side, isTerm := strings.CutPrefix(option, "--term-"); {
		case isTerm:
			if !joined && i+1 < len(args) {
				i++
				term = args[i]
			}
			terms[term] = terms[side]
		case option == "--first-parent":
			log.FirstParent = true
		case !strings.HasPrefix(option, "--"):
			revisions = append(revisions, args[i])
		}
	}
	for i, revision := range revisions {
		mark := cut.Observation{Vertex: revision, Verdict: cut.Good}
		if i == 0 {
			mark.Verdict = cut.Bad
		}
		if i < len(commented) {
			mark.Vertex = commented[i][1]
		} else if len(commented) > 0 {
			log.Paths = append(log.Paths, revision) // a path given without "--"
			continue
		}
		log.Marks = append(log.Marks, mark)
	}
	log.Initial = len(log.Marks)
}
