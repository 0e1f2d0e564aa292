from django.urls import path

from tutor.research.export import views

app_name = "export"
urlpatterns = [
    path("", views.exports, name="exports"),
    path("<int:export_id>/", views.progress, name="progress"),
    path("<int:export_id>/download/", views.download, name="download"),
    path("<int:export_id>/cancel/", views.cancel, name="cancel"),
    path("<int:export_id>/delete/", views.delete, name="delete"),
]
