"""Delete what signing in leaves behind, a little at a time so that taps go on."""

from datetime import datetime

from django.contrib.sessions.models import Session

from tutor.accounts.allowances import forget_whole_allowances

_AT_ONCE = 500


def forget_expired_sign_ins(now: datetime) -> None:
    expired = Session.objects.filter(expire_date__lt=now)
    while keys := list(expired.values_list("pk", flat=True)[:_AT_ONCE]):
        expired.filter(pk__in=keys).delete()
    while forget_whole_allowances(now, _AT_ONCE):
        pass
