from django.urls import path

from tutor.studies.views import joining, rating, sitting

app_name = "studies"
urlpatterns = [
    path("join/<slug:token>/", joining.enrol, name="enrol"),
    path("guardian/<slug:token>/", joining.guardian, name="guardian"),
    path("<int:study_id>/", joining.study, name="study"),
    path("<int:study_id>/withdraw/", joining.withdraw, name="withdraw"),
    path("<int:study_id>/session/", sitting.card, name="session"),
    path("<int:study_id>/showings/<int:showing_id>/answer/", sitting.answer, name="answer"),
    path("<int:study_id>/rate/<int:place>/", rating.rate, name="rate"),
]
