package suitefile_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/sonde/sonde/internal/suitefile"
)

func TestOnlyWhatARunWritesIsRead(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a [folder]")
	write := func(files map[string]string) {
		for name, text := range files {
			path := filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	const pass = "1..1\nok 1 - a\n"
	type files = map[string]string
	write(files{"out/stale.tap": pass, "out/deep/again.tap": pass})
	for _, c := range []struct {
		pattern string
		written files
		want    string
	}{
		{"out/**/*.tap", files{"out/deep/again.tap": pass}, "passed: deep/again.tap > a\n"},
		{"./out/stale.tap", files{"out/stale.tap": pass}, "passed: a\n"},
		{"out/*.tap", nil, "gap: this run wrote none of the files that match out/*.tap\n"},
		{"*.xml", nil, "gap: no file matches *.xml\n"},
		{"*.xml", files{"a.xml": "<testsuite>\n<testcase"}, "gap: a.xml:2: unexpected EOF\n"},
		{"*.txt", files{"a.txt": "hello"}, "gap: a.txt: holds no JUnit XML, go test -json events or TAP\n"},
		{"*.{txt,tap}", files{"a.txt": "hello", "b.tap": pass}, "passed: b.tap > a\n"},
		{"{}/*.tap", files{"v[1]/a.tap": pass, "v1/b.tap": pass}, "passed: a.tap > a\n"},
		{"*-{}.tap", files{"a-v[1].tap": pass}, "passed: a-{}.tap > a\n"},
	} {
		watched, reader := suitefile.Watch(dir, "v[1]", []string{c.pattern}), suitefile.Reader{Dir: dir}
		write(c.written)
		reader.ReadFiles(watched)
		if got := summary(reader.Run); got != c.want {
			t.Errorf("%s gives:\n%s", c.pattern, got)
		}
	}
}
