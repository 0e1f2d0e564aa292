from django.urls import include, path

from tutor.accounts.views import home

urlpatterns = [
    path("", home, name="home"),
    path("", include("tutor.accounts.urls")),
    path("join/", include("tutor.classes.urls")),
    path("practice/", include("tutor.practice.urls")),
    path("study/", include("tutor.studies.urls")),
    path("research/", include("tutor.research.urls")),
    path("your-data/", include("tutor.research.own_data.urls")),
    path("research/exports/", include("tutor.research.export.urls")),
    path("desk/", include("tutor.desk.urls")),
]
