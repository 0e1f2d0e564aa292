"""Compare what the server acknowledged with what its database holds, in plain SQL."""

import json
from collections import Counter
from collections.abc import Sequence

from benchmarks.faults.people import Acknowledged
from benchmarks.faults.sites import Site

ACTIVE_JOBS = "SELECT count(*) FROM jobs_job WHERE status IN ('waiting', 'running')"
UNTALLIED = "SELECT count(*) FROM practice_showing WHERE uncounted_in IS NOT NULL"
DRAFTS = "SELECT count(*) FROM itembank_item WHERE passage_id IS NOT NULL"

_ANSWERS = """SELECT s.id, s.learner_id, a.is_correct, CAST(a.responses AS text)
FROM practice_answer a JOIN practice_showing s ON s.id = a.showing_id"""
_JOBS = """SELECT p.id, j.status, j.message, j.done = j.total
FROM itembank_passage p JOIN jobs_job j ON j.id = p.job_id"""
_REPEATED_DRAFTS = f"""SELECT ({DRAFTS}) - count(DISTINCT fingerprint)
FROM itembank_item WHERE passage_id IS NOT NULL"""
_HALF_STORED = "SELECT count(*) FROM itembank_item WHERE current_id IS NULL"


def count(site: Site, sql: str) -> int:
    return int(site.query(sql)[0][0] or 0)


def audit_answers(site: Site, acknowledged: Sequence[Acknowledged]) -> Counter[str]:
    """An answer's key is its showing, so one stored twice would show in the running counts."""
    rows = site.query(_ANSWERS)
    stored = Counter((id_, json.loads(responses)[0]["text"]) for id_, *_, responses in rows)
    given = Counter((each.showing, each.choice) for each in acknowledged)
    found = Counter(lost=(given - stored).total(), duplicated=(stored - given).total())
    by_learner = Counter(learner for _, learner, *_ in rows)
    by_result = Counter((learner, bool(is_correct)) for _, learner, is_correct, _ in rows)
    sittings = site.query("SELECT learner_id, sum(answered) FROM practice_session GROUP BY 1")
    states = site.query("SELECT learner_id, state FROM practice_storedprogress")
    tallies = site.query("SELECT learner_id, wrong, correct FROM practice_learnertally")
    for true, kept in (
        (by_learner, Counter(dict(sittings))),
        (by_learner, Counter({who: json.loads(state)["answers"] for who, state in states})),
        (by_result, Counter({(who, bool(i)): n[i] for who, *n in tallies for i in (0, 1)})),
    ):
        found.update(lost=(true - kept).total(), duplicated=(kept - true).total())
    found.update(stuck=count(site, UNTALLIED))
    return found


def audit_jobs(site: Site, texts: Sequence[int]) -> Counter[str]:
    """A job is stuck unless it got to its end, or failed with a reason."""
    jobs = {text: job for text, *job in site.query(_JOBS)}
    finished = sum(status == "done" and is_whole for status, _, is_whole in jobs.values())
    failed = sum(status == "failed" and bool(message) for status, message, _ in jobs.values())
    return Counter(
        lost=len(set(texts) - set(jobs)) + count(site, _HALF_STORED),
        duplicated=count(site, _REPEATED_DRAFTS) + len(set(jobs) - set(texts)),
        stuck=len(jobs) - finished - failed,
        drafts=count(site, DRAFTS),
        jobs_finished=finished,
        jobs_failed_with_a_reason=failed,
    )


def audit_sharing(site: Site) -> Counter[str]:
    """Of each pair of processes, how much the less busy one did."""
    turns = "SELECT count(*) - count(DISTINCT (job, turn)) FROM witnessed WHERE what = 'turns'"
    found = Counter(duplicated=count(site, turns))
    for what, pair in (("answers", "web"), ("turns", "models"), ("tallyings", "chores")):
        shares = [
            count(site, f"SELECT count(*) FROM witnessed WHERE what = '{what}' AND who = '{who}'")
            for who in (f"{pair} 0", f"{pair} 1")
        ]
        found[f"{what}_by_both_{pair}"] = sum(shares)
        found[f"{what}_by_less_busy_{pair}"] = min(shares)
    return found
