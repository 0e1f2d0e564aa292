from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from jobs.control import cancel_job
from jobs.errors import ReadableError
from tutor.accounts.access import SignedInRequest, researchers_only
from tutor.research.export.forms import ExportForm
from tutor.research.export.keeping import KEPT_FOR, delete_export, is_downloadable, start_export
from tutor.research.models import Export


@researchers_only
def exports(request: SignedInRequest) -> HttpResponse:
    """A link can choose what is ticked, as in ?cohort=study-2."""
    data = request.POST if request.method == "POST" else None
    form = ExportForm(request.user, data, request.GET.getlist("cohort"))
    if form.is_valid():
        try:
            start_export(request.user, form.order)
            return redirect("export:exports")
        except ReadableError as error:
            form.add_error(None, str(error))
    return _page(request, form)


@researchers_only
def progress(request: SignedInRequest, export_id: int) -> HttpResponse:
    export = _own_export(request, export_id)
    context = {"export": export, "is_ready": is_downloadable(export)}
    return render(request, "research/export_row.html", context)


@researchers_only
def download(request: SignedInRequest, export_id: int) -> HttpResponseBase:
    export = _own_export(request, export_id)
    if not is_downloadable(export):
        return _page(request, ExportForm(request.user, None, []), status=410)
    name = f"clozewise-export-{export.job.created_at:%Y-%m-%d-%H%M}.zip"
    return FileResponse(export.file.open("rb"), as_attachment=True, filename=name)


@researchers_only
@require_POST
def cancel(request: SignedInRequest, export_id: int) -> HttpResponse:
    cancel_job(_own_export(request, export_id).job)
    return redirect("export:exports")


@researchers_only
@require_POST
def delete(request: SignedInRequest, export_id: int) -> HttpResponse:
    delete_export(_own_export(request, export_id))
    return redirect("export:exports")


def _own_export(request: SignedInRequest, export_id: int) -> Export:
    return get_object_or_404(request.user.exports.select_related("job"), pk=export_id)


def _page(request: SignedInRequest, form: ExportForm, status: int = 200) -> HttpResponse:
    made = request.user.exports.select_related("job").order_by("-pk")
    rows = [(each, is_downloadable(each)) for each in made]
    context = {"form": form, "rows": rows, "days": KEPT_FOR.days}
    return render(request, "research/exports.html", context, status=status)
