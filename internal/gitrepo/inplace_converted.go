package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// converted returns those of some tracked files that a checkout may not give back
// though git calls them unchanged: it may filter them, or change their line ends.
func (r Repo) converted(index tree, files []file) (found []file, err error) {
	files = slices.DeleteFunc(slices.Clone(files), func(f file) bool {
		e, tracked := index[f.Path]
		return !f.Mode.IsRegular() || !tracked || e.isSubmodule()
	})
	if len(files) == 0 {
		return nil, nil
	}
	var names, hashes strings.Builder
	for _, f := range files {
		names.WriteString(f.Path + "\x00")
		hashes.WriteString(index[f.Path].hash + "\n")
	}
	ask := func(input, separator string, args ...string) ([]string, error) {
		output, err := r.run(context.Background(), call{args: args, input: input, shielded: true})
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
func (v *inventory) addConverted(files []file) (large []string) {
	var groups []input
	for _, f := range files {
		groups = append(groups, input{Path: f.Path, Files: []file{f}, Size: f.Size})
	}
	kept, over := withinLimit(groups, backupLimit)
	for _, group := range kept {
		v.Converted = append(v.Converted, group.Files...)
	}
	for _, group := range over {
		large = append(large, group.Path)
	}
	return large
}
