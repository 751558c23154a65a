"""usage: enlarge.py REGRADE COPY COUNT [BYTES]

Makes a regrade of COUNT invented students from a small real one, without grading them all.
Each uploaded file gains a line of its own, of BYTES or more, so that no two are alike.
"""
import json
import shutil
import sys
from pathlib import Path


def files_of(graded):
    kept = [graded / "eval/.results.key", graded / "results.json",
            *graded.glob("eval/[!.]*.json"), *graded.glob("eval/.upload/**/*")]
    return {path.relative_to(graded): path.read_bytes() for path in kept if path.is_file()}


def main(source, copy, count, size="0"):
    roster = json.loads(Path(source, "class/roster.json").read_text())
    models = [files_of(Path(source, "graded", member["key"])) for member in roster["members"]]
    roster["members"] = []
    for number in range(int(count)):
        key = f"s{number}"
        person = {"id": f"{number:05}", "name": f"Student {number}"}
        roster["members"].append({"key": key, "people": [person]})
        for name, content in models[number % len(models)].items():
            path = Path(copy, "graded", key, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            own = f"{key} {name.name}\n".rjust(int(size), "#") if ".upload" in name.parts else ""
            path.write_bytes(content + own.encode())
    Path(copy, "class").mkdir()
    Path(copy, "class/roster.json").write_text(json.dumps(roster))
    shutil.copy(Path(source, "lab.json"), copy)


main(*sys.argv[1:])
