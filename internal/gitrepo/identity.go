package gitrepo

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"

	"github.com/sonde/sonde/internal/filetree"
)

// Identity tells a repository from every other, wherever it is moved. It is a random
// token that is kept in git's folder, which a clone lacks, and that folder's device
// and inode, which a copy lacks. It is empty if it is not known.
type Identity string

const tokenFile = "sonde-id"

// Identify returns the repository's identity, and gives it one if need be. A
// repository that cannot be written to may have none.
func (r Repo) Identify() Identity { return r.identity(true) }

// Identity returns the one that the repository has been given, if any.
func (r Repo) Identity() Identity { return r.identity(false) }

func (r Repo) identity(create bool) Identity {
	if !IsRepository(r.Dir) {
		return ""
	}
	gitDir, err := r.Finish("rev-parse", "--absolute-git-dir")
	if err != nil {
		return ""
	}
	path := filepath.Join(gitDir, tokenFile)
	content, _ := os.ReadFile(path)
	if len(content) == 0 && create {
		// Searches that start together each append a line, and all take the first.
		if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err == nil {
			_, _ = file.WriteString(rand.Text() + "\n") // what counts is what is read back
			_ = file.Close()
		}
		content, _ = os.ReadFile(path)
	}
	token, _, _ := strings.Cut(string(content), "\n")
	if token == "" {
		return ""
	}
	device, inode := filetree.Inode(gitDir)
	return Identity(token + ":" + device + ":" + inode)
}

// match is how like a repository is to one that was identified earlier.
type match int

const (
	unrelated   match = iota
	copied            // on the same device, where a move keeps the inode
	otherDevice       // moved or copied there
	sameFolder
)

func (r Repo) match(id Identity) match {
	then, now := strings.Split(string(id), ":"), strings.Split(string(r.identity(false)), ":")
	switch {
	case len(then) != 3 || len(now) != 3 || then[0] != now[0]:
		return unrelated
	case then[1] != now[1] || now[1] == "":
		return otherDevice
	case then[2] != now[2]:
		return copied
	}
	return sameFolder
}

// Is reports whether r is the repository with an identity that was last seen in a
// folder. In that very folder a copy counts too, since that is how a backup is put
// back. Without an identity, any repository may be it, unless that folder holds one.
func (r Repo) Is(id Identity, lastSeen string) bool {
	if id == "" {
		return IsRepository(r.Dir) && (r.Dir == lastSeen || !IsRepository(lastSeen))
	}
	here := r.match(id)
	if r.Dir == lastSeen || here < otherDevice {
		return r.Dir == lastSeen && here != unrelated
	}
	there := Repo{lastSeen}.match(id)
	return there == unrelated || here == sameFolder && there != sameFolder
}

// IsCopyOf reports whether r has the token of a repository, but not its folder.
func (r Repo) IsCopyOf(id Identity) bool { return r.match(id) == copied }
