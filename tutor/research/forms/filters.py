from django import forms

from tutor.research.cohorts import Filters


class SimulatedForm(forms.Form):
    with_simulated = forms.BooleanField(label="Include simulated and guest answers", required=False)

    @property
    def filters(self) -> Filters:
        data = self.cleaned_data
        return Filters(data.get("since"), data.get("until"), data["with_simulated"])


class DatesForm(SimulatedForm):
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))

    field_order = ["since", "until"]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This is before the first day.")
