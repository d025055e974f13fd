package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A search in place keeps one invariant. Afterwards HEAD, the branch, the index,
// the stash list, and every tracked, untracked and ignored file are as before, in
// submodules too. Only a person's own work may differ, and that is never lost.

// borrowed is the user's checkout, or one of its submodules, during such a search.
type borrowed struct {
	// Path leads to it from the top, and Link is the content of a submodule's .git file.
	Path string `json:"path"`
	Link string `json:"link,omitempty"`
	// Head is the user's commit, and Branch the full name of their branch, if any.
	Head   string `json:"head"`
	Branch string `json:"branch,omitempty"`
	// Backup names the folder of its backup. Stash holds the uncommitted changes
	// too, so that the user can get them without sonde; Stashes is the whole list.
	Backup  string  `json:"backup"`
	Stash   string  `json:"stash,omitempty"`
	Stashes []stash `json:"stashes,omitempty"`
	// From is the commit last checked out, and To the next one while files are being changed.
	From string `json:"from"`
	To   string `json:"to,omitempty"`
	// Returned says that all is as before, but for Stash.
	Returned bool `json:"returned,omitempty"`

	gitDir    string
	inventory *inventory
}

func (b *borrowed) isMoving() bool { return b.To != "" || b.Returned }

func (b *borrowed) name() string {
	if b.Branch == "" {
		return b.Head
	}
	return strings.TrimPrefix(b.Branch, "refs/heads/")
}

func (b *borrowed) where() string {
	if b.Path == "." {
		return ""
	}
	return " in the submodule " + b.Path
}

func (w *Workspace) repoOf(b *borrowed) Repo { return Repo{w.ledger.Repo.path(b.Path)} }

// borrow backs up the user's checkout and stashes its changes, or refuses.
func (w *Workspace) borrow(ctx context.Context) error {
	all, err := w.survey(ctx, ".", w.options.Commits)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("cannot test in your checkout: %w; search without --in-place", err)
	}
	if err := errors.Join(w.mark(), removeAll(w.shelfFolder(leftovers))); err != nil {
		return err
	}
	for i, b := range all {
		r := w.repoOf(b)
		b.Backup, b.From, b.To = strconv.Itoa(i), b.Head, b.Head
		if b.gitDir, err = r.gitDir(ctx); err != nil {
			return err
		}
		if err := errors.Join(removeAll(w.backupOf(b)), w.backUp(b)); err != nil {
			return fmt.Errorf("cannot back up your checkout: %w", err)
		}
		if b.Stashes, err = r.stashes(); err != nil {
			return err
		}
		if b.Stash, err = r.createStash(setAsideMessage); err != nil {
			return fmt.Errorf("cannot stash your changes%s: %w; search without --in-place", b.where(), err)
		}
		if b.Stash != "" {
			b.Stashes = slices.Insert(b.Stashes, 0, stash{b.Stash, setAsideMessage})
		}
	}
	if !w.ledger.ByHand {
		w.say("testing in your checkout: whatever changes there until the search ends is undone")
		w.heartbeat = startHeartbeat(w.folder)
	}
	w.ledger.Borrowed = all
	if err := w.save(); err != nil {
		return err
	}
	for _, b := range all {
		if b.Stash != "" {
			if err := w.repoOf(b).storeStash(b.Stashes[0]); err != nil {
				return err
			}
		}
		if err := w.move(b, b.Head); err != nil {
			return err
		}
		if err := w.arrive(b); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workspace) checkoutInPlace(ctx context.Context, commit string) (err error) {
	w.heartbeat.beat()
	if all := w.ledger.Borrowed; all != nil && w.ledger.ByHand {
		// If the person has gone back to their branch, that is what to return to.
		if _, branch := w.ledger.Repo.head(); branch != "" && branch == all[0].Branch || slices.ContainsFunc(all, (*borrowed).isMoving) {
			err = w.giveBack()
		}
	}
	if err == nil && w.ledger.Borrowed == nil {
		err = w.borrow(ctx)
	}
	if err != nil {
		return err
	}
	targets := map[string]string{".": commit}
	var hooks []func()
	for _, b := range w.ledger.Borrowed {
		r, from := w.repoOf(b), b.From
		target, present := targets[b.Path]
		if !present {
			target = b.From // as with git, a submodule that the commit lacks stays where it is
		}
		if err := w.tidy(b); err != nil {
			return err
		}
		if err := w.move(b, target); err != nil {
			return err
		}
		if err := errors.Join(w.undoUntracked(b, false), w.arrive(b)); err != nil {
			return err
		}
		hooks = append(hooks, func() { w.runHook(r, from, target) })
		if len(w.ledger.Borrowed) > 1 && present {
			index, err := r.index()
			if err != nil {
				return err
			}
			for _, name := range index.submodules() {
				targets[path.Join(b.Path, name)] = index[name].hash
			}
		}
	}
	for _, hook := range slices.Backward(hooks) {
		hook()
	}
	return nil
}

// load finds a checkout's repository and inventory.
func (w *Workspace) load(b *borrowed) (err error) {
	r := w.repoOf(b)
	if !r.isCheckout() {
		if b.Link == "" {
			return fmt.Errorf("the repository in %s has gone", r.Dir)
		}
		// A test has removed the submodule's folder, but its repository lies elsewhere.
		top := w.ledger.Borrowed[0]
		if err := makeWay(w.ledger.Repo.Dir, b.Path+"/.git", func(name string) error { return w.evict(top, name) }); err != nil {
			return err
		}
		if err := os.WriteFile(r.path(".git"), []byte(b.Link), 0o666); err != nil {
			return err
		}
	}
	if b.inventory == nil {
		if b.gitDir, err = r.finish("rev-parse", "--absolute-git-dir"); err == nil {
			b.inventory, err = readGob[*inventory](filepath.Join(w.backupOf(b), "inventory"))
		}
	}
	return err
}

// tidy puts away what has been done in a checkout, so that a move loses nothing.
func (w *Workspace) tidy(b *borrowed) error {
	r := w.repoOf(b)
	if err := w.load(b); err != nil {
		return err
	}
	cutShort := b.To != ""
	if cutShort {
		if err := w.mend(b); err != nil {
			return err
		}
	}
	if operation, file := unfinished(b.gitDir); operation != "" && !w.byTest(file) {
		return fmt.Errorf("%s is in progress in %s; finish or abort it first", operation, r.Dir)
	}
	if err := errors.Join(abandonOperations(b.gitDir), w.removeScripts(b)); err != nil {
		return err
	}
	if !w.byTest(filepath.Join(b.gitDir, "HEAD")) {
		if head, branch := r.head(); branch == "" && head != b.From && head != b.To && head != b.Head {
			if err := w.saveCommits(r, head); err != nil {
				return err
			}
		}
	}
	if !w.ledger.ByHand && !w.abandoned {
		if err := r.restoreStashes(b.Stashes, b.From); err != nil {
			return err
		}
	} else if w.abandoned && !w.ledger.ByHand {
		if err := w.restoreStashesAfterCrash(b); err != nil {
			return err
		}
	}
	status, err := r.status(false)
	if err != nil {
		return err
	}
	isWork := func(c change) bool {
		return !c.isDeletion() && !w.byTest(r.path(c.path)) || c.isDeletion() && w.ledger.ByHand && !cutShort
	}
	if slices.ContainsFunc(status.changed, isWork) && w.stashWork(r) == nil {
		return nil
	}
	// These are a test's changes, or ones that a stash cannot hold, such as a conflict.
	for _, c := range status.changed {
		f, found := reach(r.Dir, c.path)
		if !found || f.Path != c.path || f.Mode.IsDir() || b.inventory.owns(c.path) {
			continue
		}
		s := leftovers
		if isWork(c) {
			s = saved
		}
		if err := w.shelve(s, r.Dir, b.Path, c.path, true); err != nil {
			return err
		}
	}
	return nil
}

// restoreStashesAfterCrash leaves the list alone if the user may have changed it since.
func (w *Workspace) restoreStashesAfterCrash(b *borrowed) error {
	r := w.repoOf(b)
	log, err := r.finish("rev-parse", "--path-format=absolute", "--git-path", "logs/refs/stash")
	if !exists(log) {
		log = filepath.Dir(log)
	}
	if err != nil || !w.byTest(log) {
		return err
	}
	return r.restoreStashes(b.Stashes, b.From)
}

// move checks a commit out. Only tracked files are overwritten.
func (w *Workspace) move(b *borrowed, commit string) error {
	r := w.repoOf(b)
	index, err := r.index()
	wanted, treeErr := r.tree(commit)
	status, statusErr := r.status(false)
	if err := errors.Join(err, treeErr, statusErr); err != nil {
		return err
	}
	// After "git add -A", git would take the user's untracked files away with the commit.
	var added []string
	for name, e := range index {
		if _, stays := wanted[name]; !stays && !e.isSubmodule() && b.inventory.owns(name) {
			added = append(added, name)
			delete(index, name)
		}
	}
	if added != nil {
		untrack := call{args: []string{"update-index", "--force-remove", "-z", "--stdin"}, input: strings.Join(added, "\x00"), shielded: true}
		if _, err := r.run(context.Background(), untrack); err != nil {
			return err
		}
	}
	for _, name := range r.obstacles(index, wanted, status.changed) {
		if err := w.evict(b, name); err != nil {
			return err
		}
	}
	if head, _ := r.head(); head != "" {
		b.From = head
	}
	b.To = commit
	if err := w.save(); err != nil {
		return err
	}
	w.step()
	return r.forceCheckout(commit, w.pidFile())
}

func (w *Workspace) arrive(b *borrowed) error {
	b.From, b.To = b.To, ""
	return w.save()
}

// giveBack restores the user's checkout, and says what is left in a stash.
func (w *Workspace) giveBack() (err error) {
	if w.ledger.Borrowed == nil {
		return nil
	}
	w.heartbeat.beat()
	for _, b := range w.ledger.Borrowed {
		failure := w.restore(b)
		switch {
		case failure == nil:
		case b.Stash != "":
			err = errors.Join(err, fmt.Errorf("cannot return to %s%s, so your uncommitted changes are still in 'git stash list': %w",
				b.name(), b.where(), failure))
		default:
			err = errors.Join(err, fmt.Errorf("cannot return to %s%s: %w", b.name(), b.where(), failure))
		}
	}
	if err != nil {
		return err
	}
	w.ledger.Borrowed, w.ledger.Scripts = nil, nil
	return w.save()
}

func (w *Workspace) restore(b *borrowed) error {
	r := w.repoOf(b)
	if !b.Returned {
		if err := w.load(b); err != nil {
			return err
		}
		whole, err := w.goHome(b)
		if err != nil {
			return err
		}
		if !whole {
			if name, _ := r.findStash(b.Stash); name != "" {
				w.say("%s has moved on, so your uncommitted changes from before the search are still in 'git stash list'; "+
					"get them with: git stash pop --index %s", r.Dir, name)
			}
			b.Stash = ""
		}
		b.Returned = true
		if err := w.save(); err != nil {
			return err
		}
	}
	w.step()
	if b.Stash == "" {
		return nil
	}
	name, err := r.findStash(b.Stash)
	if name != "" {
		_, err = r.finish("stash", "drop", "--quiet", name)
	}
	return err
}

// goHome returns to the user's branch, and reports whether their changes are back too.
func (w *Workspace) goHome(b *borrowed) (whole bool, err error) {
	r := w.repoOf(b)
	if w.isTakenBack(b) {
		return false, nil
	}
	if err := w.tidy(b); err != nil {
		return false, err
	}
	home, from := b.Head, b.From
	if b.Branch != "" {
		if tip, err := r.finish("rev-parse", "--verify", "--quiet", b.Branch); err == nil {
			home = tip
		} else if _, err := r.finish("update-ref", b.Branch, b.Head); err != nil {
			return false, err
		}
	}
	if err := w.move(b, home); err != nil {
		return false, err
	}
	if b.Branch != "" {
		// Given to git checkout, a branch's short name could mean a tag.
		if _, err := r.finish("symbolic-ref", "-m", "checkout: moving from "+home+" to "+b.name(), "HEAD", b.Branch); err != nil {
			return false, err
		}
	}
	w.runHook(r, from, home)
	if home != b.Head {
		return false, nil
	}
	if _, err := r.finish("reset", "--quiet", "--hard", "--no-recurse-submodules"); err != nil { // the hook may have edited files
		return false, err
	}
	if err := w.putBackEdits(b); err != nil {
		return false, err
	}
	return true, w.undoUntracked(b, true)
}

// isTakenBack reports whether the user has put a checkout on a branch
// themselves and gone on working, so that it is best left as it is.
func (w *Workspace) isTakenBack(b *borrowed) bool {
	r := w.repoOf(b)
	head, branch := r.head()
	switch {
	case branch == "" || w.byTest(filepath.Join(b.gitDir, "HEAD")):
		return false
	case branch != b.Branch:
		return w.abandoned
	case head != b.Head:
		return true
	case b.To == b.Head:
		return false // the search was only just leaving, or nearly back
	}
	status, _ := r.status(false)
	name, _ := r.findStash(b.Stash)
	return len(status.changed) > 0 || b.Stash != "" && name == ""
}
