package inplace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// convertedFiles returns those of some tracked files that a checkout may not give back
// though git calls them unchanged: it may filter them, or change their line ends.
func convertedFiles(r gitrepo.Repo, index gitrepo.Tree, files []filetree.File) (found []filetree.File, err error) {
	files = slices.DeleteFunc(slices.Clone(files), func(f filetree.File) bool {
		e, tracked := index[f.Path]
		return !f.Mode.IsRegular() || !tracked || e.IsSubmodule()
	})
	if len(files) == 0 {
		return nil, nil
	}
	var names, hashes strings.Builder
	for _, f := range files {
		names.WriteString(f.Path + "\x00")
		hashes.WriteString(index[f.Path].Hash + "\n")
	}
	ask := func(input, separator string, args ...string) ([]string, error) {
		output, err := r.Run(context.Background(), gitrepo.Call{Args: args, Input: input, Shielded: true})
		return strings.Split(strings.TrimSuffix(output, separator), separator), err
	}
	sizes, err := ask(hashes.String(), "\n", "cat-file", "--buffer", "--batch-check=%(objectsize)")
	attributes, attributesErr := ask(names.String(), "\x00", "check-attr", "--stdin", "-z", "filter") // path, name and value
	if err := errors.Join(err, attributesErr); err != nil {
		return nil, err
	}
	if len(sizes) != len(files) || len(attributes) != 3*len(files) {
		return nil, fmt.Errorf("git did not describe each of the %d tracked files", len(files))
	}
	for i, f := range files {
		switch filter := attributes[3*i+2]; {
		case filter == "lfs": // it loses nothing, and its files are large
		case filter != "unspecified" && filter != "unset", sizes[i] != strconv.FormatInt(f.Size, 10):
			found = append(found, f)
		}
	}
	return found, nil
}

// addConverted lists such files, the smallest first, and returns those beyond the limit.
func (v *inventory) addConverted(files []filetree.File) (large []string) {
	var groups []group
	for _, f := range files {
		groups = append(groups, group{Path: f.Path, Files: []filetree.File{f}, Size: f.Size})
	}
	kept, over := withinBackupLimit(groups)
	for _, g := range kept {
		v.Converted = append(v.Converted, g.Files...)
	}
	for _, g := range over {
		large = append(large, g.Path)
	}
	return large
}
