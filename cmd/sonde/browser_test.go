// The race detector would have to compile the whole of the browser's protocol again. It has internal/web's own tests.
//go:build !race

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// tab is a page of headless Chromium that shows a search which the test started.
type tab struct {
	*testing.T
	ctx    context.Context
	sonde  *exec.Cmd
	result bytes.Buffer
}

// openTab runs sonde with --web, and opens the link that it prints.
func openTab(t *testing.T, args ...string) *tab {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("Chromium is not installed")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	page := &tab{T: t, sonde: exec.CommandContext(ctx, "sonde", append(args[:2:2], append([]string{"--web", "--json"}, args[2:]...)...)...)}
	page.sonde.Dir, page.sonde.Stdout = "../..", &page.result
	page.sonde.Env = append(os.Environ(), "XDG_STATE_HOME="+t.TempDir())
	progress, err := page.sonde.StderrPipe()
	page.check(err)
	page.check(page.sonde.Start())
	link := ""
	for lines := bufio.NewScanner(progress); link == "" && lines.Scan(); {
		_, link, _ = strings.Cut(lines.Text(), "open ")
	}
	go io.Copy(io.Discard, progress)
	// Chromium has no sandbox for root. The other flags keep it off the network.
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium),
		chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(cancel)
	page.ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	page.check(chromedp.Do(page.ctx, chromedp.Navigate(link)))
	return page
}

func (t *tab) check(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// await waits until a JavaScript condition holds.
func (t *tab) await(condition string) {
	t.Helper()
	for t.text("String(Boolean("+condition+"))") != "true" {
		time.Sleep(20 * time.Millisecond)
	}
}

func (t *tab) awaitAnswers(count int) {
	t.Helper()
	t.await(fmt.Sprintf("document.body.dataset.answered === '%d'", count))
}

func (t *tab) text(expression string) string {
	t.Helper()
	text, err := chromedp.Run(t.ctx, chromedp.Evaluate[string](expression))
	t.check(err)
	return text
}

func (t *tab) question() string {
	return t.text(`document.getElementById("cards").textContent`)
}

func (t *tab) press(key string) { t.check(chromedp.Do(t.ctx, chromedp.KeyEvent(key))) }

func (t *tab) click(selector string) {
	t.check(chromedp.Do(t.ctx, chromedp.Click(chromedp.CSS(selector))))
}

type pageResult struct {
	Status   string
	Progress struct{ Answered int }
	Origins  []struct{ Vertices []string }
}

func (t *tab) finish() (result pageResult) {
	t.click("#finish")
	t.check(t.sonde.Wait())
	t.check(json.Unmarshal(t.result.Bytes(), &result))
	return result
}

func TestInterviewInBrowser(t *testing.T) {
	net := filepath.Join(t.TempDir(), "net.yaml")
	page := openTab(t, "prefs", "learn", "examples/dinner/menu.yaml", "--catalogue", "examples/dinner/offers.csv", "-o", net)
	page.awaitAnswers(0)
	first := page.question()
	page.click("#cards .side")
	page.awaitAnswers(1)
	// This sends only the second click of the two, which lands on the next question.
	page.check(chromedp.Do(page.ctx, chromedp.DoubleClick(chromedp.CSS("#cards .side"))))
	second := page.question()
	page.check(chromedp.Do(page.ctx, chromedp.Reload()))
	page.awaitAnswers(1)
	if got := page.question(); got != second {
		t.Errorf("after a reload the question is %q, want %q", got, second)
	}
	page.press("u")
	page.awaitAnswers(0)
	if got := page.question(); got != first {
		t.Errorf("after an undo the question is %q, want %q", got, first)
	}
	asked := 0
	for page.question() != "" {
		// This person always prefers the value that is first in the alphabet.
		page.press(page.text(`(([a, b]) => a.textContent < b.textContent ? "a" : "b")(document.querySelectorAll("#cards .differs"))`))
		asked++
		page.awaitAnswers(asked)
	}
	page.await(`document.querySelector("#best .field") && document.querySelector("#table td") && document.querySelector("#download[href]")`)
	if best := page.text(`document.getElementById("best").textContent`); !strings.Contains(best, "fish") || !strings.Contains(best, "red") {
		t.Errorf("the best outcome is %q, want fish and red", best)
	}
	if result := page.finish(); result.Status != "complete" || result.Progress.Answered != asked {
		t.Errorf("got %+v, want complete after %d answers", result, asked)
	}
}

func TestCutSearchInBrowser(t *testing.T) {
	graph := filepath.Join(t.TempDir(), "graph.tsv")
	if err := os.WriteFile(graph, []byte("ok1\tok2\nok2\t<b>bad1\n<b>bad1\tbad2\nok2\tok3\nok3\tbad2\nok3\tok4\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	page := openTab(t, "cut", "find", graph)
	page.awaitAnswers(0)
	page.await(`document.querySelector("#picture svg")?.textContent.includes("<b>bad1")`)
	page.check(chromedp.Do(page.ctx, chromedp.SendKeys(chromedp.CSS("#vertex"), "bad2")))
	page.click(`#verdicts [value="bad"]`)
	page.awaitAnswers(1)
	for asked := 2; page.question() != ""; asked++ {
		page.press(page.text(`/bad\d/.test(document.querySelector("#cards h2").textContent) ? "b" : "g"`))
		page.awaitAnswers(asked)
	}
	if result := page.finish(); result.Status != "complete" || fmt.Sprint(result.Origins) != "[{[<b>bad1]}]" {
		t.Errorf("got %+v, want the one origin <b>bad1", result)
	}
}

func TestMeasuredSearchInBrowser(t *testing.T) {
	graph := filepath.Join(t.TempDir(), "graph.tsv")
	if err := os.WriteFile(graph, []byte("<b>ok1\tok2\nok2\t<b>slow1\n<b>slow1\tslow2\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	page := openTab(t, "cut", "find", graph, "--measure", "time")
	page.awaitAnswers(0)
	page.check(chromedp.Do(page.ctx, chromedp.SendKeys(chromedp.CSS("#cards input"), "quick\r")))
	page.await(`document.getElementById("notice").textContent.includes("not a number")`)
	page.text(`document.querySelector("#cards input").value = ""`)
	for asked := 1; page.question() != ""; asked++ { // the field keeps the focus
		page.press(page.text(`/slow\d/.test(document.querySelector("#cards h2").textContent) ? "1.2\r" : "900 ms\r"`))
		page.awaitAnswers(asked)
	}
	page.await(`document.querySelector("#plot .step")?.textContent === "<b>slow1" && !document.querySelector("#plot b")`)
	if summary := page.text(`document.getElementById("summary").textContent`); !strings.Contains(summary, "from 0.9 s to 1.2 s") {
		t.Errorf("the result is %q", summary)
	}
	if result := page.finish(); result.Status != "complete" || fmt.Sprint(result.Origins) != "[{[<b>slow1]}]" {
		t.Errorf("got %+v, want the one origin <b>slow1", result)
	}
}

func TestBrowserWatchesCommand(t *testing.T) {
	page := openTab(t, "cut", "find", "examples/pipeline/graph.tsv",
		"--", "sh", "-c", `echo "output of $0"; examples/pipeline/check.sh "$0"`, "{}")
	page.await(`document.body.dataset.answered && !document.getElementById("end").hidden`)
	page.click("#history button")
	page.await(`document.getElementById("log").textContent.includes("output of")`)
	if result := page.finish(); len(result.Origins) != 2 {
		t.Errorf("got %+v, want two origins", result)
	}
}
