"""usage: compare.py JOB ANSWER

Has compare50 rank a class's submissions and mark their matching parts. JOB is JSON: the folder of
what was "given", and "submissions", each with its "key", "name", "people", "folder", "files" and
"term", which is "" for this one. Copies of the code are written beside ANSWER.

ANSWER becomes similar.json: its "format", a "summary", the files "left_out", and the "pairs" in
order. Each has a "score", "own", and two "sides". A side names one of the "submissions", which hold
the "texts", and gives the "share" that matches and, for each of its "files", the lines that
"counted" and the "matches" as [first line, last line, number].
"""
import bisect
import collections
import functools
import itertools
import json
import math
import operator
import sys
from pathlib import Path
from typing import Any, Callable, Counter, Dict, Iterable, Iterator, List, Set

import compare50  # type: ignore
from pygments.token import Comment, String  # type: ignore

import limits
import sources

MOST_PAIRS = 100
CLOSEST_EACH = 2
MOST_GIVEN_UP = 12

Json = Dict[str, Any]
STRUCTURE = compare50.passes.structure
# Pairs are marked one at a time, to bound each, and each would lex the given code again.
compare50.File.unprocessed_tokens = functools.lru_cache(64)(compare50.File.unprocessed_tokens)


def normalized(tokens: Iterable[Any]) -> Iterable[Any]:
    """compare50's own pass leaves docstrings, and the comments of some languages."""
    tokens = (token for token in tokens if token.type not in (Comment, String.Doc))
    for preprocessor in STRUCTURE.preprocessors:
        tokens = preprocessor(tokens)
    return tokens


class Work:
    """One submission, as the job and as compare50 know it."""

    def __init__(self, about: Json, folder: Path) -> None:
        self.about = about
        self.sources = sources.gather(Path(about["folder"]), about["files"], folder,
                                      sources.SUBMISSION_CHARACTERS)
        self.submission = submission_of(self.sources)
        self.labels = {label.casefold() for person in about["people"]
                       for label in person.values() if label}

    def name_of(self, file: Any) -> str:
        return self.sources.copies[str(file.name)]


def submission_of(code: sources.Sources) -> Any:
    return compare50.Submission(code.folder, list(code.copies), preprocessor=normalized)


def keep_telling_labels(works: List[Work]) -> None:
    """A name that two of one term share does not say who someone is."""
    uses = collections.Counter((work.about["term"], label)
                               for work in works for label in work.labels)
    for work in works:
        work.labels = {label for label in work.labels if uses[work.about["term"], label] == 1}


class Comparison:
    def __init__(self, job: Json, scratch: Path) -> None:
        given = Path(job["given"])
        names = sorted(str(path.relative_to(given)) for path in given.rglob("*") if path.is_file())
        works = [Work(about, scratch / str(number))
                 for number, about in enumerate(job["submissions"])]
        keep_telling_labels(works)
        self.works = {work.submission.id: work for work in works}
        self.given = set(submission_of(sources.gather(given, names, scratch / "given", math.inf)))
        self.unmarked = 0

    def index_each(self, index: Callable[[Any], Any], files: Iterable[Any]) -> Iterator[Any]:
        for file in files:
            found = None
            with limits.part():
                found = index(file)
            if found is not None:
                yield found
            elif file not in self.given:
                work = self.works[file.submission.id]
                work.sources.left_out.append(work.name_of(file))

    def rank(self) -> List[Any]:
        # In place of its pool of processes, which no limit on this one would bound.
        executor = compare50._api.FauxExecutor()
        executor.map = self.index_each
        compare50._api.Executor = lambda: executor
        now, earlier = ([work.submission for work in self.works.values()
                         if bool(work.about["term"]) == past] for past in (False, True))
        return sorted(STRUCTURE.comparator.score(now, earlier, self.given),
                      key=operator.attrgetter("score"), reverse=True)

    def is_own(self, score: Any) -> bool:
        return bool(self.works[score.sub_a.id].labels & self.works[score.sub_b.id].labels)

    def closest(self, scores: List[Any]) -> Iterator[Any]:
        """Fifteen copies of one answer would otherwise fill the list with their pairs."""
        seen: Counter[int] = collections.Counter()
        for score in scores:
            if min(seen[score.sub_a.id], seen[score.sub_b.id]) < CLOSEST_EACH:
                yield score
            seen.update((score.sub_a.id, score.sub_b.id))

    def side(self, submission: Any, result: Any) -> Json:
        work = self.works[submission.id]
        groups = sorted(result.groups, key=lambda group: min(
            (span.file.id, span.start) for span in group.spans))
        files, own, matched = {}, 0, 0
        for file in submission.files:
            text = work.sources.texts[work.name_of(file)]
            ends = list(itertools.accumulate(len(line) + 1 for line in text.split("\n")))
            counted = set(range(len(text))) - covered(result.ignored_spans, file)
            spans = [(number, span) for number, group in enumerate(groups, 1)
                     for span in group.spans if span.file == file]
            own += len(counted)
            matched += len(counted & covered((span for _, span in spans), file))
            files[work.name_of(file)] = {
                "counted": sorted({bisect.bisect(ends, at) + 1 for at in counted}),
                "matches": sorted([bisect.bisect(ends, span.start) + 1,
                                   bisect.bisect(ends, span.end - 1) + 1, number]
                                  for number, span in spans)}
        return {"submission": str(submission.id), "share": matched / max(own, 1), "files": files}

    def pair(self, score: Any) -> Json:
        both = score.sub_a, score.sub_b
        pair = {"score": round(score.score), "own": self.is_own(score)}
        if self.unmarked < MOST_GIVEN_UP:
            with limits.part():
                result = compare50.compare([score], self.given, STRUCTURE)[0]
                return {**pair, "sides": [self.side(each, result) for each in both]}
        self.unmarked += 1
        return {**pair, "sides": [{"submission": str(each.id)} for each in both]}

    def answer(self) -> Json:
        scores = self.rank()
        others = self.closest([score for score in scores if not self.is_own(score)])
        chosen = [*itertools.islice(others, MOST_PAIRS),
                  *itertools.islice(filter(self.is_own, scores), MOST_PAIRS)]
        # What straddles the edge of a template can score, and still leave nothing to mark.
        pairs = [pair for pair in map(self.pair, chosen) if pair["sides"][0].get("share") != 0]
        shown = {int(side["submission"]) for pair in pairs for side in pair["sides"]}
        terms = [work.about["term"] for work in self.works.values() if work.sources.texts]
        earlier = sum(map(bool, terms))
        return {
            "summary": f"Compared the code of {len(terms) - earlier} submission(s)"
                       + (f", and {earlier} from earlier terms." if earlier else "."),
            "pairs": pairs,
            "submissions": {id: {**who(self.works[id]), "texts": self.works[id].sources.texts}
                            for id in sorted(shown)},
            "left_out": [{**who(work), "files": work.sources.left_out}
                         for work in self.works.values() if work.sources.left_out]}


def who(work: Work) -> Json:
    return {field: work.about[field] for field in ("key", "name", "term")}


def covered(spans: Iterable[Any], file: Any) -> Set[int]:
    return {at for span in spans if span.file == file for at in range(span.start, span.end)}


def main(job: Path, answer: Path) -> None:
    limits.impose()
    try:
        found = Comparison(json.loads(job.read_text()), answer.parent / "code").answer()
    except (limits.ClassTooSlow, MemoryError):
        found = {"summary": f"Submissions were not compared: that takes more than "
                            f"{limits.CLASS_SECONDS // 60} minutes or {limits.MEMORY_MIB} MiB."}
    answer.write_text(json.dumps({"format": 1, **found}))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
