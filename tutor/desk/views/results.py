from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.lookups import own_classroom
from tutor.desk.results import learner_results, most_missed
from tutor.practice.records import answers_of, retention_pairs
from tutor.practice.retention import Rate, rates
from tutor.research.exports import answers_csv, retention_csv


@teachers_only
def results(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    learners = learner_results(classroom)
    context = {
        "classroom": classroom,
        "learners": learners,
        "overall": Rate(
            sum(each.rate.right for each in learners), sum(each.rate.total for each in learners)
        ),
        "missed": most_missed(classroom),
        "rates": rates(retention_pairs(answers_of(classroom))),
    }
    with timezone.override(classroom.zone):
        return render(request, "desk/results.html", context)


@teachers_only
def export(request: SignedInRequest, classroom_id: int, table: str) -> StreamingHttpResponse:
    classroom = own_classroom(request, classroom_id)
    chunks = {"answers": answers_csv, "retention": retention_csv}[table](classroom)
    name = f"{slugify(classroom.name, allow_unicode=True) or 'class'}-{table}.csv"
    return StreamingHttpResponse(
        chunks,
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
