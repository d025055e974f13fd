# Builds, in the folder "repo", the history of the journals named commits*.jsonl. Its hashes are the same each time.
export GIT_AUTHOR_DATE='2020-01-01T00:00:00Z' GIT_COMMITTER_DATE='2020-01-01T00:00:00Z'
git init -q repo
cd repo
for i in $(seq 20); do echo "$i" >n; git add n; git -c user.name=T -c user.email=t@example.invalid commit -qm "number $i"; done
