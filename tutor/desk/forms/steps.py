"""What the review queue's buttons send."""

from django import forms

from itembank.content import LONGEST_OPTION
from itembank.models import Item


class SeenForm(forms.Form):
    """The item as the page showed it, so that a colleague's change is never overwritten unseen."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    was = forms.ChoiceField(choices=Item.Status.choices, widget=forms.HiddenInput)


class VerdictForm(SeenForm):
    status = forms.TypedChoiceField(
        choices=[(each, each) for each in ("approved", "rejected")], coerce=Item.Status
    )
    fault = forms.ChoiceField(choices=Item.Fault.choices, required=False)


class OptionForm(SeenForm):
    option = forms.IntegerField()


class TypedAnswerForm(SeenForm):
    blank = forms.IntegerField()
    answer = forms.CharField(max_length=LONGEST_OPTION)


class GradeForm(SeenForm):
    edit_needed = forms.ChoiceField(choices=Item.EditNeeded.choices, required=False)


class ApproveAllForm(forms.Form):
    # Drafts go on arriving while a page is open, and nobody has had those before them.
    listed_at = forms.DateTimeField(required=False)
    undo = forms.DateTimeField(required=False)
