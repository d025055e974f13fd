//go:build unix

package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// asksForPassword fails from c on, if it is given the password. On Ctrl-C it fails anywhere.
const asksForPassword = `trap 'exit 1' INT; read -r word </dev/tty; test "$word" = open && test "$SONDE_VERTEX" \< c`

// atTerminal runs a shell's command line with a terminal, types some keys at each
// question or prompt for a password, and returns all that was shown.
func atTerminal(t *testing.T, line, keys string) string {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh", "-mc", line+`; echo "status $?"`)
	shell.Dir = t.TempDir()
	shell.Env = append(os.Environ(), "XDG_STATE_HOME="+shell.Dir, "TEST="+asksForPassword)
	if err := os.WriteFile(filepath.Join(shell.Dir, "line"), []byte("a b\nb c\nc d\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	terminal, err := pty.Start(shell)
	if err != nil {
		t.Skip("no terminal can be had:", err)
	}
	defer terminal.Close()
	var shown strings.Builder
	for reader := bufio.NewReader(terminal); err == nil; {
		var text string
		text, err = reader.ReadString('\n')
		shown.WriteString(text)
		if strings.Contains(text, "waits for you at the terminal") || strings.Contains(text, "good or bad?") {
			_, _ = terminal.WriteString(keys)
		}
	}
	_ = shell.Wait() // the status is among what was shown
	return shown.String()
}

func TestAPersonAnswersAboutAListFromAPipe(t *testing.T) {
	shown := atTerminal(t, `printf 'a\nb\nc\n' | sonde cut find - --format list`, "b")
	if !strings.Contains(shown, "\norigin: b") || !strings.Contains(shown, "status 0") {
		t.Errorf("got:\n%s", shown)
	}
}

func TestATestThatPrompts(t *testing.T) {
	for name, c := range map[string]struct{ line, keys, want string }{
		"gets the terminal":        {`sonde cut find line -- sh -c "$TEST"`, "open\n", "\norigin: c"},
		"takes turns with another": {`sonde cut find line --jobs 2 --strategy chains -- sh -c "$TEST"`, "open\n", "\norigin: c"},
		"behind a wrapper":         {`sonde cut find line -- env sh -c "sh -c \"\$TEST\""`, "open\n", "\norigin: c"},
		"many times, and at once": {
			`seq -f 'r v%g' 200 >star; sonde cut find star --strategy chains -- sh -c 'read -r word </dev/tty'`, "\n", "Found no origin",
		},
		"gives no verdict on Ctrl-C": {`sonde cut find line -- sh -c "$TEST"`, "\x03", "0 origins after 0 tests"},
		"stops a background job":     {`sonde cut find line -- sh -c "$TEST" & wait $!`, "", "wants the terminal"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if shown := atTerminal(t, c.line, c.keys); !strings.Contains(shown, c.want) {
				t.Errorf("no %q in:\n%s", c.want, shown)
			}
		})
	}
}
