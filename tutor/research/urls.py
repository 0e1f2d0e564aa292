from django.urls import include, path

from tutor.research.forms.protocols import FORMS
from tutor.research.views import results, studies

_of_study = [
    path("", studies.study, name="study"),
    path("items/", studies.items, name="study_items"),
    path("qr.svg", studies.qr_code, name="study_qr_code"),
    path("discard/", studies.discard, name="discard_study"),
    *(
        path(f"{action}/", studies.control, {"action": action}, name=f"{action}_study")
        for action in ("close", "open", "end")
    ),
    path("results/", results.of_study, name="study_results"),
    path("results/<slug:table>.csv", results.of_study, name="study_table"),
]

app_name = "research"
urlpatterns = [
    path("", studies.home, name="home"),
    *(path(f"studies/new/{k}/", studies.new, {"kind": k}, name=f"new_{k}") for k in FORMS),
    path("studies/<int:study_id>/", include(_of_study)),
    path("classes/<int:classroom_id>/", results.of_class, name="class_results"),
    path("classes/<int:classroom_id>/<slug:table>.csv", results.of_class, name="class_table"),
]
