"""An expert's page. It is in English, as their judgements are."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation

from tutor.accounts.access import SignedInRequest, signed_in
from tutor.studies import rating
from tutor.studies.forms import RatingForm
from tutor.studies.views.joining import own_place


@signed_in
@translation.override("en")
def rate(request: SignedInRequest, study_id: int, place: int) -> HttpResponse:
    rater = own_place(request, study_id)
    study = rater.study
    if not (study.is_rating and 1 <= place <= study.length):
        raise Http404
    if not rater.is_active:
        return redirect("studies:study", study_id)
    item = study.items.select_related("version").get(family=rating.order_for(rater)[place - 1])
    earlier = rater.ratings.filter(item=item).first()
    form = RatingForm(rating.shuffled_options(rater, item), earlier, request.POST or None)
    if form.is_valid():
        rating.rate(rater, item, form.cleaned_data["grade"], form.judgements, timezone.now())
        if next_ := rating.first_unrated(rater):
            return redirect("studies:rate", study_id, next_)
        return redirect("studies:study", study_id)
    excerpt = item.version.excerpt
    context = {
        "study": study,
        "place": place,
        "stem": item.version.stem,
        "excerpt": excerpt and excerpt.unmarked,
        "form": form,
    }
    return render(request, "studies/rate.html", context)
