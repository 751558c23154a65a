# grade-import on Gradescope's results.json.
load helpers
load filters
load import

@test "Gradescope's tests keep their own points, words, visibility, number and tags" {
    imported --expect 3 <<'EOF'
{"visibility": "after_published", "score": 3.5, "output": "all done", "tests": [
  {"name": "a", "score": 1, "max_score": 1, "visibility": "visible", "output": "fine"},
  {"name": "b", "score": 2.5, "max_score": 8, "number": "1.2", "tags": ["x"], "output": "so-so"},
  {"name": "c", "status": "failed", "visibility": "hidden"}],
 "leaderboard": [{"name": "time", "value": 3, "order": "asc"}, {"name": "size", "value": null}]}
EOF
    is "$(jq -c 'select(.name) | [.score, .max_score, .visibility, .note]' <<<"$output")" \
        '[1,1,"visible","fine"]
[2.5,8,"after_published","so-so"]
[0,0,"hidden",null]
[0,0,"after_published","all done"]
[0,3,null,"not reported"]'
    has '"number":"1.2","tags":["x"]'
    has '"passed":false'
    has '{"leaderboard":"time","value":3,"order":"asc"}'
    has "no value for the leaderboard's size"
}

@test "Gradescope's penalties, extra credit and own total give the score that it would" {
    for report in '"score": 7' '"score": 7, "tests": [{"score": 12, "max_score": 12}]' \
        '"tests": [{"score": 9, "max_score": 12}, {"score": -2, "max_score": 0}]' \
        '"tests": [{"score": 7, "max_score": 5}]' '"tests": [{"score": "7"}]'; do
        imported <<<"{$report}"
        earns 7
    done
    imported <<<'{"score": 1, "tests": [{"score": 2, "max_score": 2, "visibility": "hidden"}]}'
    gives .visibility $'hidden\nhidden'
    has '2 of 2 points'
}

@test "a results.json that cannot be kept whole is refused" {
    refuses 'worth 2 points' grade-import --points 1 <<<'{"tests": [{"max_score": 2}]}'
    refuses '"visibility" must be' grade-import --points 1 <<<'{"tests": [{"visibility": "Hide"}]}'
    refuses '"score" must be' grade-import --points 1 <<<'{"tests": [{"score": NaN}]}'
    put weights '1 a'
    refuses 'Remove --weights' grade-import --points 1 --weights weights <<<'{"score": 1}'
}

@test "nothing of Gradescope's hidden tests shows when its suite breaks or is short" {
    put half '{"tests": [{"name": "swordfish", "max_score": 1, "visibility": "hidden"'
    for script in 'cat half' 'cat half >&2; cat half; echo "}]"'; do
        imported -- sh -c "$script"
        earns 0
        lacks swordfish "$output${stderr?}"
    done
    imported results.json -- sh -c 'echo swordfish; echo "{\"tests\": []}" >results.json'
    earns 0
    lacks swordfish "$output${stderr?}"
}
