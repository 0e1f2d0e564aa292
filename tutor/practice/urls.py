from django.urls import path

from tutor.practice import views

app_name = "practice"
urlpatterns = [
    path("", views.home, name="home"),
    path("try/", views.try_it, name="try_it"),
    path("classes/<int:classroom_id>/start/", views.start, name="start"),
    path("sessions/<int:session_id>/", views.session, name="session"),
    path("showings/<int:showing_id>/answer/", views.answer, name="answer"),
]
