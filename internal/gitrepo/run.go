package gitrepo

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/lazy"
)

// LocalVariables returns the environment variables that tie git to one
// repository, and that a program run in another must not inherit. They are those
// of "git rev-parse --local-env-vars" but the ones that hold "git -c" settings,
// which git also passes on to submodules.
func LocalVariables() []string {
	return []string{
		"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_DIR", "GIT_GRAFT_FILE", "GIT_IMPLICIT_WORK_TREE",
		"GIT_INDEX_FILE", "GIT_INTERNAL_SUPER_PREFIX", "GIT_NAMESPACE", "GIT_NO_REPLACE_OBJECTS", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX",
		"GIT_QUARANTINE_PATH", "GIT_REPLACE_REF_BASE", "GIT_SHALLOW_FILE", "GIT_WORK_TREE",
	}
}

// Call is one run of git.
type Call struct {
	Args  []string
	Input string
	// Output, if set, gets the output as it comes.
	Output io.Writer
	// Setting is given to "git -c".
	Setting string
	// Index replaces the checkout's own.
	Index string
	// Shielded keeps the terminal's signals, and the terminal itself, from git.
	Shielded bool
	NoHooks  bool
	// PidFile gets the number of the process.
	PidFile string
}

// Run returns the output of git without the last line end.
func (r Repo) Run(ctx context.Context, c Call) (string, error) {
	options := []string{"-C", r.Dir, "--no-optional-locks"}
	if c.NoHooks {
		options = append(options, "-c", "core.hooksPath="+os.DevNull)
	}
	if c.Setting != "" {
		options = append(options, "-c", c.Setting)
	}
	command := exec.CommandContext(ctx, "git", append(options, c.Args...)...)
	if r.Dir != "." {
		local := LocalVariables()
		command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
			name, _, _ := strings.Cut(variable, "=")
			return slices.Contains(local, name) || strings.HasPrefix(name, "GIT_") && strings.HasSuffix(name, "_PATHSPECS")
		})
	}
	if c.Index != "" {
		command.Env = append(command.Env, "GIT_INDEX_FILE="+c.Index)
	}
	if c.Input != "" {
		command.Stdin = strings.NewReader(c.Input)
	}
	if c.Shielded {
		command.SysProcAttr = ownSession()
	}
	var output, complaint bytes.Buffer
	command.Stdout, command.Stderr = &output, &complaint
	if c.Output != nil {
		command.Stdout = c.Output
	}
	// Interrupted, git removes its lock files; killed, it would leave them.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	err := command.Start()
	if err == nil {
		if c.PidFile != "" {
			_ = os.WriteFile(c.PidFile, []byte(strconv.Itoa(command.Process.Pid)), 0o600) // only a crash needs it
		}
		err = command.Wait()
	}
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && complaint.Len() > 0:
		return "", fmt.Errorf("git %s: %s", c.Args[0], strings.TrimSpace(complaint.String()))
	case err != nil:
		return "", fmt.Errorf("git %s: %w", c.Args[0], err)
	}
	return strings.TrimSuffix(output.String(), "\n"), nil
}

// Git runs one git command, and returns its output without the last line end.
func (r Repo) Git(ctx context.Context, args ...string) (string, error) {
	return r.Run(ctx, Call{Args: args})
}

// Do runs a git command for its effect.
func (r Repo) Do(ctx context.Context, args ...string) error {
	_, err := r.Git(ctx, args...)
	return err
}

// Finish runs a git command to its end: Ctrl-C does not reach it, and it runs no hooks.
func (r Repo) Finish(args ...string) (string, error) {
	return r.Run(context.Background(), Call{Args: args, Shielded: true, NoHooks: true})
}

// List is Finish for a command whose output is fields that end in NUL.
func (r Repo) List(args ...string) ([]string, error) {
	output, err := r.Finish(args...)
	return Fields(output), err
}

// Fields splits output whose fields end in NUL.
func Fields(output string) []string {
	return strings.FieldsFunc(output, func(c rune) bool { return c == 0 })
}

// wantsTerminal matches how git, git-lfs and ssh fail when they cannot ask for credentials.
var wantsTerminal = lazy.Regexp(`(?i)could not read (username|password)|/dev/tty|credentials|permission denied \(|host key verif`)

// ForceCheckout checks a commit out over whatever is there. A filter or a partial
// clone may have to ask for credentials, and only then does git get the terminal.
func (r Repo) ForceCheckout(commit, pidFile string) error {
	args := []string{"checkout", "--quiet", "--force", "--no-recurse-submodules", "--detach", commit, "--"}
	c := Call{Args: args, Shielded: true, NoHooks: true, PidFile: pidFile}
	_, err := r.Run(context.Background(), c)
	if err != nil && wantsTerminal().MatchString(err.Error()) {
		c.Shielded = false
		_, err = r.Run(context.Background(), c)
	}
	return err
}

// RunHook runs the user's post-checkout hook, if there is one, as a checkout by git does.
func (r Repo) RunHook(from, to string) error {
	git := func(args ...string) (string, error) {
		return r.Run(context.Background(), Call{Args: args, Shielded: true})
	}
	hook, err := git("rev-parse", "--path-format=absolute", "--git-path", "hooks/post-checkout")
	if err == nil && filetree.Exists(hook) {
		_, err = git("hook", "run", "--ignore-missing", "post-checkout", "--", from, to, "1")
	}
	return err
}
