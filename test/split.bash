# What grade-split's suites share: reading the class that it wrote.
load downloads

roster() {
    jq -r "$1" class/roster.json
}

# Each member on a line: their people's id and name, then their files.
members() {
    local key people
    while read -r key people; do
        echo "$people: $(find "class/$key" -type f -printf '%P\n' | LC_ALL=C sort | paste -sd,)"
    done < <(roster '.members[] | "\(.key) \(.people | map("[\(.id)] \(.name)") | join(" + "))"')
}

# members_are LINE...
members_are() {
    is "$(members)" "$(printf '%s\n' "$@")"
}

# folder_of ID
folder_of() {
    echo "class/$(roster ".members[] | select(any(.people[]; .id == \"$1\")) | .key")"
}

# split_names NAME...
split_names() {
    zip_of download.zip "$@"
    run -0 grade-split -o class download.zip
}
