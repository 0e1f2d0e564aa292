from typing import Any

from django import forms

from tutor.accounts.models import User
from tutor.research.cohorts import Filters, cohorts_of
from tutor.research.export.orders import Order
from tutor.research.export.schema import Format
from tutor.research.forms.filters import DatesForm

_FORMATS = {
    Format.CSV: "CSV",
    Format.PARQUET: "Parquet",
    Format.DATASHOP: "DataShop transactions, also for pyBKT",
}


class ExportForm(DatesForm):
    cohorts = forms.MultipleChoiceField(
        label="Studies and classes",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Choose at least one.",
            "invalid_choice": "%(value)s is not yours, or is no longer shared with you.",
        },
    )
    formats = forms.MultipleChoiceField(
        choices=list(_FORMATS.items()),
        initial=list(Format),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one."},
    )

    field_order = ["cohorts", "since", "until", "formats"]

    def __init__(self, researcher: User, data: Any, chosen: list[str]) -> None:
        self.cohorts_by_name = cohorts_of(researcher, Filters())
        super().__init__(data, initial={"cohorts": chosen or list(self.cohorts_by_name)})
        field: Any = self.fields["cohorts"]
        field.choices = [(name, f"{each} ({name})") for name, each in self.cohorts_by_name.items()]

    @property
    def order(self) -> Order:
        return Order(self.cleaned_data["cohorts"], self.filters, self.cleaned_data["formats"])
