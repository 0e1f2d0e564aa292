from typing import Any

from django import forms

from tutor.accounts.models import User
from tutor.research.cohorts import Filters, cohorts_of
from tutor.research.export.orders import Order
from tutor.research.export.schema import Format

_FORMATS = {
    Format.CSV: "CSV",
    Format.PARQUET: "Parquet",
    Format.DATASHOP: "DataShop transactions, also for pyBKT",
}


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class ExportForm(forms.Form):
    cohorts = forms.MultipleChoiceField(
        label="Studies and classes",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Choose at least one.",
            "invalid_choice": "%(value)s is not yours, or is no longer shared with you.",
        },
    )
    since = _day("From")
    until = _day("To")
    formats = forms.MultipleChoiceField(
        choices=list(_FORMATS.items()),
        initial=list(Format),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one."},
    )
    with_simulated = forms.BooleanField(label="Include simulated and guest answers", required=False)

    def __init__(self, researcher: User, data: Any, chosen: list[str]) -> None:
        self.cohorts_by_name = cohorts_of(researcher, Filters())
        super().__init__(data, initial={"cohorts": chosen or list(self.cohorts_by_name)})
        field: Any = self.fields["cohorts"]
        field.choices = [(name, f"{each} ({name})") for name, each in self.cohorts_by_name.items()]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This is before the first day.")

    @property
    def order(self) -> Order:
        data = self.cleaned_data
        filters = Filters(data["since"], data["until"], data["with_simulated"])
        return Order(data["cohorts"], filters, data["formats"])
