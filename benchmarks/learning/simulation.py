"""Two-week retention under three policies, in simulated learners with equal numbers of answers.

Every learner gives 720 answers in 48 days. For each usage that they got wrong, retention is their
chance on an unseen sentence of it 14 days after the first mistake, before that day's practice.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from statistics import fmean, stdev

from benchmarks.learning.learners import Learner, Sentence, papers_sessions, starter_sentences
from benchmarks.report import Figure
from itembank.content import Level, fingerprint
from itembank.difficulty import starting_difficulty
from tutor.practice.ability import NEW_SKILL, Belief, starting_ability
from tutor.practice.memory import Memory
from tutor.practice.policy import Candidate, choose
from tutor.practice.progress import Outcome, Progress, Reason, after_answer

_LEARNERS, _DAYS, _ANSWERS = 60, 48, 720
_EVERY_DAY = range(_DAYS)
_TWICE_A_WEEK = [day for day in _EVERY_DAY if day % 7 in (0, 3)]
_PAPERS_DAYS = [start + day for start in (0, 16, 32) for day in (0, 1, 15)]
_FIRST_DAY = date(2027, 1, 4)


class Practice:
    """One learner's practice by the real policy, over a catalogue that is kept in memory."""

    is_assignment = False

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = {each.id: each for each in sentences}
        self._difficulty = {
            s.id: starting_difficulty(s.level, fingerprint(str(s.id))) for s in sentences
        }
        self._by_pattern = defaultdict(list)
        for each in sentences:
            self._by_pattern[each.pattern].append(each)
        self._progress = Progress(starting_ability(Level.A2))
        self._skills: dict[int, tuple[Belief, date]] = {}
        self._memories: dict[int, Memory] = {}
        self._seen: dict[int, int] = {}
        self._usage_of_answer: dict[int, int] = {}

    def take_turn(self, learner: Learner, day: int) -> tuple[Reason, bool]:
        today, number = _FIRST_DAY + timedelta(day), self._progress.answers + 1
        choice = choose(self._progress, self, today, learner.random)
        assert choice
        item = self._sentences[choice.item]
        outcome = Outcome(
            *(number, today, learner.answer(item, day), "", item.id, item.usage, item.pattern),
            *(self._difficulty[item.id], 4, item.id not in self._seen, choice.reason),
            *(choice.follows, self._usage_of_answer.get(choice.follows or 0)),
        )
        skill, _ = self._skills.get(item.pattern, (NEW_SKILL, today))
        self._progress, skill, memories = after_answer(
            self._progress, skill, self._memories, outcome
        )
        self._skills[item.pattern] = skill, today
        self._memories |= {memory.usage: memory for memory in memories}
        self._seen[item.id], self._usage_of_answer[number] = number, item.usage
        return choice.reason, outcome.is_right

    def due(self, today: date) -> list[Memory]:
        due = [
            memory
            for memory in self._memories.values()
            if memory.due_on and memory.due_on <= today and self._skills[memory.pattern][1] < today
        ]
        return sorted(due, key=lambda each: (bool(each.mistake_on), each.due_on), reverse=True)[:2]

    def unseen_like(self, usage: int, pattern: int) -> list[Candidate]:
        return [self._candidate(s) for s in self._by_pattern[pattern] if s.id not in self._seen]

    def new(self, difficulty: float) -> list[Candidate]:
        unseen = [each for each in self._sentences.values() if each.id not in self._seen]
        fresh = [each for each in unseen if each.usage not in self._memories] or unseen
        fresh.sort(key=lambda each: abs(self._difficulty[each.id] - difficulty))
        return [self._candidate(each) for each in fresh[:6]]

    def next_about(self, passage: str) -> None:
        """The simulation has sentences only."""

    def oldest(self, item: int | None = None, pattern: int | None = None) -> Candidate | None:
        among = self._by_pattern[pattern] if pattern else list(self._sentences.values())
        return self._candidate(min(among, key=lambda each: self._seen[each.id]))

    def _candidate(self, sentence: Sentence) -> Candidate:
        skill = self._skills[sentence.pattern][0].mean if sentence.pattern in self._skills else None
        return Candidate(sentence.id, sentence.usage, self._difficulty[sentence.id], skill=skill)


def measure() -> Iterator[Figure]:
    sentences = starter_sentences()
    new_items: list[bool] = []

    def ours(days: Sequence[int]) -> Callable[[Learner], None]:
        def run(learner: Learner) -> None:
            practice = Practice(sentences)
            for number, day in enumerate(_spread(days)):
                reason, is_right = practice.take_turn(learner, day)
                if reason == Reason.NEW and number >= 12:
                    new_items.append(is_right)

        return run

    def papers(learner: Learner) -> None:
        for _ in papers_sessions(learner, sentences, _PAPERS_DAYS):
            pass

    def at_random(learner: Learner) -> None:
        for day in _spread(_EVERY_DAY):
            learner.answer(learner.random.choice(sentences), day)

    kept = {}
    for name, policy in (
        ("ours", ours(_EVERY_DAY)),
        ("ours_twice_a_week", ours(_TWICE_A_WEEK)),
        ("paper", papers),
        ("random", at_random),
    ):
        results = [
            _outcome(Learner(seed), policy, sentences) for seed in range(1000, 1000 + _LEARNERS)
        ]
        retention = [each for each, _ in results]
        kept[name] = fmean(retention)
        margin = 1.96 * stdev(retention) / _LEARNERS**0.5
        yield Figure(f"simulated_retention_{name}", kept[name], f"± {margin:.3f}")
        yield Figure(f"simulated_whole_bank_{name}", fmean(each for _, each in results))
    yield Figure("simulated_loss_over_papers", (1 - kept["ours"]) / (1 - kept["paper"]))
    yield Figure("simulated_success_on_new_items", fmean(new_items))


def _spread(days: Sequence[int]) -> list[int]:
    return [days[number * len(days) // _ANSWERS] for number in range(_ANSWERS)]


def _outcome(
    learner: Learner, policy: Callable[[Learner], None], sentences: Sequence[Sentence]
) -> tuple[float, float]:
    """Retention, and the chance on any sentence of the bank two weeks after the last day."""
    policy(learner)
    return (
        fmean(
            learner.chance(each, day + 14, at_dawn=True) for day, each in learner.mistakes.values()
        ),
        fmean(learner.chance(each, _DAYS + 14) for each in sentences),
    )
