package carry

import (
	"slices"
	"testing"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func TestSurveySortsTheUsersFiles(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, `mkdir src; touch src/parse.ts src/main.c; echo 1 >n
		printf '%s\n' node_modules .env dist gen cfg .venv editable '*.js' data logs pipe >.gitignore; git add -A; git commit -qm 1
		`+gittest.WithLib+`
		mkdir -p node_modules/pad/dist dist gen cfg .venv/bin editable/site data logs tools/__pycache__
		touch node_modules/pad/dist/x.js .env dist/app gen/parse.js src/parse.js .venv/pyvenv.cfg editable/pyvenv.cfg logs/1 main.o
		touch tools/helper.py tools/__pycache__/helper.pyc staged; git add staged; echo 2 >n; mkfifo tools/pipe; git init -q nested
		echo "SRC=$PWD" >cfg/CMakeCache.txt; echo "$PWD/src" >editable/site/x.pth; echo "#!$PWD/.venv/bin/python" >.venv/bin/tool
		head -c 2000 /dev/zero >data/big; ln -s "$PWD/.." up`)
	found, err := (&surveyor{top: f.Repo, passed: filetree.Set{"logs": true}, limit: 1000}).survey()
	f.Check(err)
	var carried []string
	for _, in := range found.All {
		carried = append(carried, in.Path)
	}
	if slices.Sort(carried); !slices.Equal(carried, []string{".env", ".venv", "lib/.env", "node_modules", "staged", "tools"}) {
		t.Errorf("carried %q", carried)
	}
	want := []LeftBehind{
		{"cfg", pointsBack}, {"data", tooLarge}, {"dist", buildOutput}, {"editable", editable}, {"gen", buildOutput},
		{"main.o", buildOutput}, {"n", uncommitted}, {"nested", repository}, {"src/parse.js", buildOutput},
		{"tools/pipe", special}, {"up", pointsBack},
	}
	if !slices.Equal(found.Left, want) {
		t.Errorf("left %q\nwant %q", found.Left, want)
	}
}

func TestRepointChangesOnlyPathsIntoTheFolder(t *testing.T) {
	got := Repoint([]byte("/src /src/a -I/src ${X:-/src} /src2 /usr/src /src/../data"), "/src", "/new")
	if want := "/new /new/a -I/new ${X:-/new} /src2 /usr/src /src/../data"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
