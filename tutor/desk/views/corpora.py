from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from generation.corpus_imports import add_tatoeba, add_upload, remove_corpus, resume_corpus
from generation.models import Corpus
from tutor.accounts.access import SignedInRequest, administrators_only
from tutor.desk.forms.corpora import CorpusForm


@administrators_only
def corpora(request: SignedInRequest) -> HttpResponse:
    form = CorpusForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        data = form.cleaned_data
        add_upload(data["file"].name, data["file"].chunks(), data["kind"], data["language"])
        return redirect("desk:corpora")
    added = list(Corpus.objects.select_related("job").order_by("-pk"))
    context = {
        "form": form,
        "corpora": added,
        "is_busy": any(corpus.job and corpus.job.is_active for corpus in added),
        "has_tatoeba": any(corpus.name == "Tatoeba" for corpus in added),
    }
    is_htmx = "HX-Request" in request.headers
    return render(request, "desk/_corpora.html" if is_htmx else "desk/corpora.html", context)


@administrators_only
@require_POST
def tatoeba(request: SignedInRequest) -> HttpResponse:
    add_tatoeba()
    return redirect("desk:corpora")


@administrators_only
@require_POST
def control(request: SignedInRequest, corpus_id: int, action: str) -> HttpResponse:
    {"remove": remove_corpus, "resume": resume_corpus}[action](
        get_object_or_404(Corpus, pk=corpus_id)
    )
    return redirect("desk:corpora")
