from generation.checking_job import start_checking
from tutor.classes.classrooms import main_language
from tutor.classes.models import Classroom


def check_items(classroom: Classroom) -> None:
    """In the background, look for second right answers in those that are new or edited."""
    start_checking(classroom.own_bank_id, main_language(classroom))
