// Command release builds an archive for each platform, with the manual, man pages
// and shell completions, into dist. Run it from the root of a checkout.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"github.com/sonde/sonde/internal/cli"
)

func main() {
	log.SetFlags(0)
	if err := release("dist"); err != nil {
		log.Fatal(err)
	}
}

func release(dist string) error {
	stage, err := os.MkdirTemp("", "sonde-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	folder := filepath.Join(stage, "sonde")
	if err := errors.Join(os.MkdirAll(dist, 0o777), gatherManual(folder)); err != nil {
		return err
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		binary, extension, pack := filepath.Join(folder, "sonde"), "tar.gz", packTar
		if system == "windows" {
			binary, extension, pack = binary+".exe", "zip", packZip
		}
		for _, processor := range []string{"amd64", "arm64"} {
			build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "./cmd/sonde")
			build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
			if err := build.Run(); err != nil {
				return fmt.Errorf("building for %s/%s: %w", system, processor, err)
			}
			archive := filepath.Join(dist, fmt.Sprintf("sonde_%s_%s.%s", system, processor, extension))
			if err := errors.Join(writeArchive(archive, os.DirFS(stage), pack), os.Remove(binary)); err != nil {
				return err
			}
			fmt.Println(archive)
		}
	}
	return nil
}

// gatherManual fills a folder with all that the platforms share.
func gatherManual(folder string) error {
	in := func(name string) string { return filepath.Join(folder, name) }
	root := cli.Commands()
	root.DisableAutoGenTag = true
	return errors.Join(
		os.CopyFS(in("docs"), os.DirFS("docs")),
		os.CopyFS(in("examples"), os.DirFS("examples")),
		copyFile("README.md", in("README.md")),
		copyFile("LICENSE", in("LICENSE")),
		os.Mkdir(in("man"), 0o777),
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "sonde"}, in("man")),
		os.Mkdir(in("completions"), 0o777),
		root.GenBashCompletionFileV2(in("completions/sonde.bash"), true),
		root.GenZshCompletionFile(in("completions/_sonde")),
		root.GenFishCompletionFile(in("completions/sonde.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(in("completions/sonde.ps1")),
	)
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o666)
}
