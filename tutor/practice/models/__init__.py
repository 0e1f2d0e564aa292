from tutor.practice.models.answers import IDLE_LIMIT, Answer, Regrade, Reservation, Session, Showing
from tutor.practice.models.inbox import Alert, Report
from tutor.practice.models.learners import Skill, StoredMemory, StoredProgress
from tutor.practice.models.tallies import (
    AssignmentTally,
    ChoiceTally,
    ConfusionTally,
    LearnerTally,
    MistakeTally,
    Recheck,
    UsageTally,
    WeekTally,
)

__all__ = [
    "IDLE_LIMIT",
    "Alert",
    "Answer",
    "AssignmentTally",
    "ChoiceTally",
    "ConfusionTally",
    "LearnerTally",
    "MistakeTally",
    "Recheck",
    "Regrade",
    "Report",
    "Reservation",
    "Session",
    "Showing",
    "Skill",
    "StoredMemory",
    "StoredProgress",
    "UsageTally",
    "WeekTally",
]
