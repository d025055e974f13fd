package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// usage is what one run of a program took.
type usage struct {
	elapsed time.Duration
	peakKiB int
}

func (u usage) seconds() string   { return fmt.Sprintf("%.2f", u.elapsed.Seconds()) }
func (u usage) mebibytes() string { return fmt.Sprint((u.peakKiB + 512) / 1024) }

// timed runs a command, keeping a scratch file in dir. It returns the output even
// if the command fails, since a partial answer comes with a failing status.
func timed(cmd *exec.Cmd, dir string) (output string, used usage, err error) {
	// GNU time measures memory, since the peak of a direct child would include ours.
	memory := filepath.Join(dir, "memory")
	cmd.Args = append([]string{"time", "-q", "-f", "%M", "-o", memory}, cmd.Args...)
	if cmd.Path, err = exec.LookPath("time"); err != nil {
		return "", used, err
	}
	var complaints bytes.Buffer
	cmd.Env, cmd.Stderr = append(cmd.Env, "XDG_STATE_HOME="+dir), &complaints
	start := time.Now()
	printed, exit := cmd.Output()
	used.elapsed = time.Since(start)
	if used.peakKiB, err = readNumber(memory); exit != nil {
		err = fmt.Errorf("%w\n%s", exit, &complaints)
	}
	return string(printed), used, err
}

func readNumber(path string) (int, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(text)))
}
