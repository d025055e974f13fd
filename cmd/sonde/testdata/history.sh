# Builds a repository with a merge and an octopus in the folder "repo". Each
# commit adds a file of its own name, and is tagged with it.
set -eu
git init -q repo
cd repo
add() { for name; do echo "$name" >"$name"; git add "$name"; git commit -qm "add $name"; git tag "t-$name"; done; }
branch() { git checkout -qb "$1" "$2"; }
add m1 m2 m3
branch side t-m2; add s1 s2 s3
branch left t-m3; add l1 l2
branch right t-m3; add r1 r2
branch unmerged t-m2; add u1
git checkout -q main; add m4
git merge -q --no-edit side; git tag t-merge
add m5
git merge -q --no-edit left right >/dev/null; git tag t-octopus
add m6
