from django.urls import path

from tutor.classes import views

app_name = "classes"
urlpatterns = [
    path("", views.enter_code, name="enter_code"),
    path("<slug:code>/", views.join, name="join"),
    path("<slug:code>/sign-in/", views.come_back, name="come_back"),
]
