from django.urls import path

from tutor.research.own_data import views

app_name = "own_data"
urlpatterns = [
    path("", views.page, name="page"),
    path("download/", views.download, name="download"),
    path("delete/", views.delete, name="delete"),
    path("deleted/", views.deleted, name="deleted"),
]
