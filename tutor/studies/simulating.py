"""Simulated learners, for the demo and the benchmarks. They are no evidence about real ones."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import accumulate
from random import Random

from tutor.accounts.models import User
from tutor.practice.ability import chance
from tutor.practice.answering import Tap
from tutor.practice.models import Showing
from tutor.studies import sitting
from tutor.studies.enrolling import enrol
from tutor.studies.models import Study

_LANGUAGES = ("es", "zh", "ar", "tr", "pt", "uk")


@dataclass
class SimulatedLearner:
    user: User
    ability: float
    random: Random
    met: Counter[int | None] = field(default_factory=Counter)  # each pattern, how often

    @classmethod
    def made(cls, number: int, random: Random) -> SimulatedLearner:
        user = User(name=f"Simulated {number}", origin=User.Origin.SIMULATED)
        user.first_language = random.choice(_LANGUAGES)
        user.set_unusable_password()
        user.save()
        return cls(user, random.gauss(0, 0.6), random)

    def tap(self, showing_id: int, shown_at: datetime) -> Tap:
        showing = Showing.objects.select_related("version__item").get(pk=showing_id)
        item, random = showing.version.item, self.random
        learned = 0.4 * min(self.met[item.pattern_id], 3)
        is_right = random.random() < chance(self.ability + learned, item.difficulty)
        places = [n for n, option in enumerate(showing.options) if option.is_accepted == is_right]
        self.met[item.pattern_id] += 1
        latency = random.randrange(2_000, 12_000)
        now = shown_at + timedelta(milliseconds=latency)
        return Tap(showing_id, random.choice(places), now, None, latency)


def simulate(study: Study, participants: int, first_day: datetime, random: Random) -> None:
    """Each sits every session at noon on the day that it opens."""
    noon = first_day.replace(hour=12)
    for number in range(1, participants + 1):
        learner = SimulatedLearner.made(number, random)
        participant = enrol(study, learner.user, str(noon.tzinfo), noon)
        for days in accumulate(study.delays, initial=0):
            now = noon + timedelta(days=days)
            _, showing = sitting.take_up(participant, now) or (None, None)
            while showing:
                tap = learner.tap(showing.pk, now)
                now, showing = tap.now, sitting.answer(participant, tap).next
