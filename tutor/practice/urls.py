from django.urls import path

from tutor.practice.views import pages, practising

app_name = "practice"
urlpatterns = [
    path("showings/<int:showing_id>/answer/", practising.answer, name="answer"),
    path("showings/<int:showing_id>/report/", practising.report, name="report"),
    path("classes/<int:classroom_id>/", practising.card, name="class"),
    path(
        "classes/<int:classroom_id>/assignments/<int:assignment_id>/",
        practising.card,
        name="assignment",
    ),
    path("starter/", practising.card, name="starter"),
    path("try/", practising.try_it, name="try_it"),
    path("", pages.home, name="home"),
    path("mistakes/", pages.mistakes, name="mistakes"),
    path("progress/", pages.progress, name="progress"),
    path("manifest.json", pages.manifest, name="manifest"),
]
