from django import forms

from tutor.research.cohorts import Filters


class SimulatedForm(forms.Form):
    with_simulated = forms.BooleanField(label="Include simulated answers", required=False)

    @property
    def filters(self) -> Filters:
        return Filters(**self.cleaned_data)


class DatesForm(SimulatedForm):
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))

    field_order = ["since", "until"]
