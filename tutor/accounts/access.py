"""Who may open a view. Signing in is required everywhere unless a view says otherwise."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, cast

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.cache import never_cache

from tutor.accounts.models import User


class SignedInRequest(HttpRequest):
    user: User


type _View = Callable[Concatenate[SignedInRequest, ...], HttpResponseBase]
type _AnyView = Callable[..., HttpResponseBase]


def _only(is_allowed: Callable[[User], bool], refusal: str) -> Callable[[_View], _AnyView]:
    def decorate(view: _View) -> _AnyView:
        @wraps(view)
        @never_cache  # classroom devices are shared
        def checked(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
            if not isinstance(request.user, User) or not is_allowed(request.user):
                raise PermissionDenied(refusal)
            return view(cast(SignedInRequest, request), *args, **kwargs)

        return checked

    return decorate


signed_in = _only(lambda user: True, "")
learners_only = _only(lambda user: user.is_learner, "This page is for learners.")
teachers_only = _only(lambda user: user.is_teacher, "This page is for teachers.")
researchers_only = _only(lambda user: user.is_researcher, "This page is for researchers.")
administrators_only = _only(
    lambda user: user.is_administrator, "This page is for the administrator."
)
