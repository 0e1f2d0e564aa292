"""Who may open each URL, and the people and things that `test_access.py` tries them with.

A new URL needs its name in RULES, and a value in `arguments` for each new parameter. A new role
needs a name in EVERYBODY and a person in `people`.
"""

from typing import NamedTuple

from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from generation.caption_jobs import start_suggesting
from generation.models import Corpus
from itembank.models import Passage
from tests.cast import (
    MONDAY,
    finish,
    make_classroom,
    make_item,
    make_learner,
    make_researcher,
    make_teacher,
    show,
)
from tests.studies.cast import SMALL, make_families, set_up
from tutor.accounts.invitations import invite
from tutor.accounts.models import Invitation, User
from tutor.classes.cards import card_password
from tutor.classes.classrooms import add_teacher
from tutor.classes.members import remove_learner
from tutor.practice.guests import make_guest
from tutor.research.export.keeping import start_export
from tutor.research.export.orders import Order
from tutor.research.models import Share
from tutor.studies.enrolling import enrol, record_guardian
from tutor.studies.sitting import take_up

# The class, and all that is in it, is the teacher's. The administrator does not teach it.
# It is shared with the researcher, in whose studies the learner takes part.
CLASS = {"learner", "classmate"}
LEARNERS = CLASS | {"guest", "other learner"}
TEACHERS = {"teacher", "other teacher", "administrator"}
RESEARCHERS = {"researcher", "other researcher"}
EVERYBODY = LEARNERS | TEACHERS | RESEARCHERS | {"anonymous"}

ANY, POST = ("get", "head", "post"), ("post",)
UNUSED = ("options", "put", "patch", "delete")  # by any page


class Rule(NamedTuple):
    who: set[str]
    methods: tuple[str, ...]
    namespace: str
    names: str


RULES = [
    Rule(EVERYBODY, ANY, "", "home"),
    Rule(EVERYBODY, ANY, "accounts", "sign_in language"),
    Rule(EVERYBODY, POST, "accounts", "sign_out"),
    Rule(EVERYBODY, ANY, "classes", "enter_code"),
    Rule(EVERYBODY, ANY, "practice", "manifest"),
    Rule(EVERYBODY, ANY, "own_data", "deleted"),
    Rule(EVERYBODY, POST, "practice", "try_it"),
    # For whoever has the secret that is in the URL. test_throttle.py tries wrong ones.
    Rule(EVERYBODY, ANY, "accounts", "invitation"),
    Rule(EVERYBODY, ANY, "classes", "join come_back card"),
    # Their secrets are 128 random bits, and need no throttle.
    Rule(EVERYBODY, ANY, "studies", "enrol guardian"),
    Rule(LEARNERS, ANY, "practice", "home starter mistakes progress"),
    Rule(LEARNERS, ANY, "own_data", "page download delete"),
    Rule(CLASS, ANY, "practice", "class assignment"),
    Rule({"learner"}, POST, "practice", "answer report"),
    Rule({"learner"}, ANY, "studies", "study session rate"),
    Rule({"learner"}, POST, "studies", "answer withdraw"),
    Rule(RESEARCHERS, ANY, "research", "home new_retention new_comparison new_rating"),
    Rule({"researcher"}, ANY, "research", "study study_items study_qr_code"),
    Rule({"researcher"}, ANY, "research", "study_results study_table class_results class_table"),
    Rule({"researcher"}, POST, "research", "close_study open_study end_study discard_study"),
    Rule(RESEARCHERS, ANY, "export", "exports"),
    Rule({"researcher"}, ANY, "export", "progress download"),
    Rule({"researcher"}, POST, "export", "cancel delete"),
    Rule({"teacher"}, POST, "desk", "share_class stop_sharing"),
    Rule({"administrator"}, ANY, "desk", "invite corpora"),
    Rule({"administrator"}, POST, "desk", "revoke_invitation tatoeba remove_corpus resume_corpus"),
    Rule(TEACHERS, ANY, "desk", "home download new_class"),
    Rule(
        {"teacher"},
        ANY,
        "desk",
        """
        class class_settings poster qr_code
        learners import_learners learner_cards learner manage_learner learner_card learner_qr_code
        assignments new_assignment assignment
        new_text text edit_text tap_text new_question text_progress
        items starter_items grimm_items inbox_items checked_items accepted_items banks bank
        new_item new_typed_item item edit_item regrade_item item_explanations typed_answers
        mistakes suggested_captions captions captioner
        import_items export_items export_summary download_items worksheet
        results answers_csv retention_csv weeks_csv missed_csv confusions_csv learners_csv
        assignment_csv learner_weeks_csv learner_missed_csv
        """,
    ),
    Rule(
        {"teacher"},
        POST,
        "desk",
        """
        close_class open_class renew_class archive_class restore_class add_teacher remove_teacher
        rename_learner reset_learner move_learner remove_learner take_back_learner
        replace_learner_card withdraw_assignment cancel_text resume_text remove_text
        item_status swap_option accept_option accept_answer grade_item remove_relative
        decide_items undo approve_items suggest_captions approve_caption change_caption
        """,
    ),
]


STATED = [(f"{r.namespace}:{name}".lstrip(":"), r) for r in RULES for name in r.names.split()]


class Scene(NamedTuple):
    people: dict[str, User | None]
    # By parameter. "namespace.parameter" or "namespace:name.parameter" comes before the plain one.
    arguments: dict[str, object]
    # What each outsider has of their own, through which they try to reach the others' things.
    own: dict[str, dict[str, object]]

    def visitors(self):
        """Each URL's name, parameters and rule, with one role that the rule lets in."""
        rules = dict(STATED)
        for name, parameters in routes():
            role = next(each for each in self.people if each in rules[name].who)
            yield name, parameters, rules[name], role


def set_the_scene():
    teacher, other_teacher = make_teacher("teacher"), make_teacher("other")
    classroom, other_class = make_classroom(teacher), make_classroom(other_teacher)
    people = {
        "anonymous": None,
        "learner": make_learner(classroom, "Ana"),
        "guest": make_guest(MONDAY),
        "classmate": make_learner(classroom, "Bo"),
        "other learner": make_learner(other_class, "Cy"),
        "teacher": teacher,
        "other teacher": other_teacher,
        "researcher": make_researcher(),
        "other researcher": make_researcher("another"),
        "administrator": make_teacher("administrator", is_administrator=True),
    }
    arguments = _of_class(classroom, people["learner"]) | {
        "bank_id": make_classroom(teacher, "Year 9").own_bank_id,
        "accounts.token": invite("teacher").split("/")[-2],
        "invitation_id": Invitation.objects.get().pk,
        "corpus_id": Corpus.objects.create(name="C").pk,
    }
    arguments |= _of_studies(people["researcher"], classroom, people["learner"])
    own = {"classroom_id": other_class.pk}
    return Scene(people, arguments, {"other learner": own, "other teacher": own})


def _of_class(classroom, learner):
    bank, former = classroom.own_bank, make_learner(classroom, "Di")
    remove_learner(former.enrolments.get())
    add_teacher(classroom, colleague := make_teacher("colleague"))
    item = make_item(bank)
    item.family.add(member := make_item(bank, "Rely [on] it.", is_reserve=True))
    return {
        "classroom_id": classroom.pk,
        "classes.code": classroom.code,
        "classes.secret": card_password(learner),
        "teacher_id": colleague.pk,
        "learner_id": learner.pk,
        "desk:take_back_learner.learner_id": former.pk,
        "item_id": item.pk,
        "member_id": member.pk,
        "showing_id": show(learner, classroom).pk,
        "passage_id": Passage.objects.create(bank=bank, title="T", text="T").pk,
        "assignment_id": classroom.assignments.create(due_on=classroom.today, bank=bank).pk,
        "caption_id": bank.captions.create(approved_at=MONDAY).pk,
        "job_id": start_suggesting(bank.pk, [], {}).pk,
    }


def _of_studies(researcher, classroom, learner):
    Share.objects.create(classroom=classroom, researcher=researcher)
    make_families()
    lab, now = Client(), timezone.now()
    lab.force_login(researcher)
    study, rating = set_up(lab, **SMALL, needs_guardian=True), set_up(lab, "rating", length=1)
    _, participant = (enrol(each, learner, "UTC", now) for each in (rating, study))
    record_guardian(participant, "Rosa", now)
    participant.refresh_from_db()
    finish((export := start_export(researcher, Order(formats=["csv"]))).job)
    return {
        "study_id": study.pk,
        "studies:rate.study_id": rating.pk,
        "place": 1,
        "studies.showing_id": take_up(participant, now)[1].pk,
        "studies.token": study.token,
        "studies:guardian.token": participant.guardians_token,
        "table": "retention",
        "researcher_id": researcher.pk,
        "export_id": export.pk,
    }


def routes(resolver=None, prefix="", parameters=()):
    """Each URL's name and parameters."""
    for each in (resolver or get_resolver()).url_patterns:
        so_far = (*parameters, *each.pattern.regex.groupindex)
        if hasattr(each, "url_patterns"):
            yield from routes(
                each, f"{prefix}{each.namespace}:" if each.namespace else prefix, so_far
            )
        else:
            yield f"{prefix}{each.name or each.pattern}", so_far


def url_of(name, parameters, arguments):
    def value(parameter):
        keys = (f"{name}.{parameter}", f"{name.partition(':')[0]}.{parameter}")
        return arguments[next((key for key in keys if key in arguments), parameter)]

    return reverse(name, kwargs={each: value(each) for each in parameters})
