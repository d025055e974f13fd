package gitrepo

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
)

// Commit is what one commit does.
type Commit struct {
	Hash string
	// Merge says that it has several parents, and is compared with none of them.
	Merge   bool
	Message string
	Files   []FileChange
}

// FileChange is what a commit does to one file.
type FileChange struct {
	Path string
	// Submodule says that the file is one.
	Submodule bool
	// Added and Removed hold the lines, and Functions what git takes each hunk to be
	// part of. They are cut short in a large commit, and empty for a binary file.
	Added, Removed, Functions []string
}

// Detail is how much of a commit is read.
type Detail int

// The levels of detail. Each includes those before it.
const (
	Messages Detail = iota
	Paths
	Lines
)

const (
	// mostPatch is how many bytes of a commit's lines are kept, and mostLine of one line.
	mostPatch, mostLine = 1 << 18, 400
	// mostFiles is how many of a commit's files are kept.
	mostFiles = 1000
)

// DetailAtHand returns how much can be read of commits with nothing to download.
func (r Repo) DetailAtHand(ctx context.Context) Detail {
	// Git fails if no key matches.
	settings, _ := r.Git(ctx, "config", "--get-regexp", `^(remote\..*\.(promisor|partialclonefilter)|extensions\.partialclone)$`)
	switch {
	case settings == "":
		return Lines
	case strings.Contains(settings, " blob:") && !strings.Contains(settings, "tree"):
		return Paths
	}
	return Messages
}

// Commits calls visit with each of some commits, in order. With firstParent, a merge is
// compared with its first parent.
func (r Repo) Commits(ctx context.Context, hashes []string, detail Detail, firstParent bool, visit func(Commit)) error {
	// No line of a message or of a patch starts with a NUL.
	args := []string{"diff-tree", "--stdin", "--always", "--root", "-r", "--ignore-submodules=none",
		"--encoding=UTF-8", "--format=%x00%H %P%n%B%n%x00"}
	switch detail {
	case Messages:
		args = []string{"rev-list", "--stdin", "--no-walk=unsorted", "--format=%x00%H %P%n%B%n%x00"}
	case Paths:
		args = append(args, "--raw", "--no-renames")
	case Lines:
		args = append(args, "--raw", "--patch", "--unified=0", "--find-renames=100%", "--no-prefix", "--no-textconv", "--no-ext-diff")
	}
	if firstParent && detail != Messages {
		args = append(args, "--diff-merges=first-parent")
	}
	output, input := io.Pipe()
	go func() {
		// Larger files count as binary, since they are mostly generated or translations, and took half the time.
		call := Call{Args: args, Input: strings.Join(hashes, "\n") + "\n", Setting: "core.bigFileThreshold=400k", Output: input}
		_, err := r.Run(ctx, call)
		input.CloseWithError(err)
	}()
	defer output.Close()
	return readCommits(bufio.NewReaderSize(output, 1<<16), firstParent, visit)
}

// commitReader gathers a commit from the lines that git prints of it.
type commitReader struct {
	Commit
	message   strings.Builder
	inMessage bool
	places    map[string]int // of paths in Files
	file      *FileChange    // whose patch is being read
	inHunks   bool
	kept      int // bytes of lines
}

func readCommits(in *bufio.Reader, firstParent bool, visit func(Commit)) error {
	var c *commitReader
	for {
		line, err := readLine(in)
		startsCommit := len(line) > 1 && line[0] == 0
		if c != nil && (startsCommit || err == io.EOF) {
			c.Message = strings.TrimSpace(c.message.String())
			visit(c.Commit)
		}
		switch {
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		case startsCommit:
			hashes := strings.Fields(string(line[1:]))
			c = &commitReader{Commit: Commit{Hash: hashes[0], Merge: len(hashes) > 2 && !firstParent}, inMessage: true,
				places: map[string]int{}}
		case c != nil:
			c.read(line)
		}
	}
}

// readLine returns a line without its end, or the start of one that is longer than the buffer.
func readLine(in *bufio.Reader) ([]byte, error) {
	line, err := in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		line = bytes.Clone(line)
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = in.ReadSlice('\n')
	}
	return bytes.TrimSuffix(line, []byte("\n")), err
}

func (c *commitReader) read(line []byte) {
	switch {
	case c.inMessage && string(line) == "\x00":
		c.inMessage = false
	case c.inMessage:
		c.message.Write(line)
		c.message.WriteByte('\n')
	case len(line) == 0:
	case line[0] == ':' && len(c.Files) < mostFiles:
		path := unquote(line[bytes.LastIndexByte(line, '\t')+1:])
		c.places[path] = len(c.Files)
		c.Files = append(c.Files, FileChange{Path: path, Submodule: bytes.HasPrefix(line, []byte(":160000 160000"))})
	case bytes.HasPrefix(line, []byte("diff ")):
		c.file, c.inHunks = nil, false
	case bytes.HasPrefix(line, []byte("@@")):
		_, function, _ := bytes.Cut(line[2:], []byte("@@"))
		if c.inHunks = true; c.file != nil {
			c.keep(&c.file.Functions, function)
		}
	case line[0] != '+' && line[0] != '-':
	case !c.inHunks && len(line) > len("+++ "):
		if place, ok := c.places[unquote(bytes.TrimSuffix(line[len("+++ "):], []byte("\t")))]; ok {
			c.file = &c.Files[place]
		}
	case c.file == nil:
	case line[0] == '+':
		c.keep(&c.file.Added, line[1:])
	default:
		c.keep(&c.file.Removed, line[1:])
	}
}

func (c *commitReader) keep(lines *[]string, line []byte) {
	if line = bytes.TrimSpace(line[:min(len(line), mostLine)]); c.kept < mostPatch {
		*lines, c.kept = append(*lines, string(line)), c.kept+len(line)+1
	}
}

// unquote reads a path as git writes it, which is as in C if it has unusual characters.
func unquote(path []byte) string {
	if unquoted, err := strconv.Unquote(string(path)); err == nil && path[0] == '"' {
		return unquoted
	}
	return string(path)
}
