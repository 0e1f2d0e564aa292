"""Django's sessions and sign-in, with their two look-ups in plain SQL.

Every request makes both, and building them with the ORM cost a tenth of a tap's time.
"""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from tutor.accounts.models import User

_SESSION = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(_SESSION, [self.session_key, now])
            row = cursor.fetchone()
        return self.decode(row[0]) if row else super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        users = User.objects.raw("SELECT * FROM accounts_user WHERE id = %s", [user_id])
        return next(iter(users), None)
