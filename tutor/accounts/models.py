import secrets
import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac


def fold(name: str) -> str:
    """The form in which names are compared, since a phone's keyboard changes case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def fold_name(name: str) -> str:
    """A phone also curls the apostrophe of O'Neil, which a roster has straight."""
    return fold(name).replace("’", "'").replace("‘", "'").replace("–", "-")


def unused_username() -> str:
    """Learners sign in by class and name, so theirs is a username that nobody types."""
    return secrets.token_hex(8)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(username=fold(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> User:
        user = self.model(username=fold(username), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> User:
        return self.create_user(
            username, password, role=User.Role.TEACHER, is_administrator=True, **fields
        )


class User(AbstractBaseUser):
    class Role(models.TextChoices):
        LEARNER = "learner"
        TEACHER = "teacher"
        RESEARCHER = "researcher"

    class Origin(models.TextChoices):
        REAL = "real"
        GUEST = "guest"
        SIMULATED = "simulated"

    username = models.CharField(max_length=150, unique=True, default=unused_username)
    name = models.CharField(max_length=60)
    role = models.CharField(max_length=10, choices=Role, default=Role.LEARNER)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.REAL)
    is_administrator = models.BooleanField(default=False)
    first_language = models.CharField(max_length=8, blank=True)
    card_number = models.PositiveIntegerField(
        default=0, help_text="Counts the sign-in cards that were replaced."
    )
    created_at = models.DateTimeField(default=timezone.now)
    kept_until = models.DateTimeField(null=True, help_text="A guest is deleted after it.")

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_session_auth_hash(self) -> str:
        """A new card, like a new password, signs out whoever had the old one."""
        of_password = super().get_session_auth_hash()
        if not self.card_number:
            return of_password
        of_both = f"{of_password} {self.card_number}"
        return salted_hmac("session", of_both, algorithm="sha1").hexdigest()

    @property
    def is_researcher(self) -> bool:
        return self.role == self.Role.RESEARCHER

    @property
    def is_teacher(self) -> bool:
        return self.role == self.Role.TEACHER

    @property
    def is_learner(self) -> bool:
        return self.role == self.Role.LEARNER

    @property
    def is_guest(self) -> bool:
        return self.origin == self.Origin.GUEST


class Invitation(models.Model):
    """A link that makes one account. Nobody becomes a teacher or a researcher in any other way."""

    token_hash = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=10, choices=User.Role, default=User.Role.TEACHER)
    is_administrator = models.BooleanField(default=False)
    invitee = models.CharField(max_length=60, blank=True, help_text="Who it was sent to.")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation of a {self.role}"


class SpentAllowance(models.Model):
    """See `allowances.py`. Its key is a keyed hash, so it shows no address and no name."""

    key = models.CharField(max_length=16, primary_key=True)
    whole_at = models.FloatField(db_index=True, help_text="In Unix time.")

    def __str__(self) -> str:
        return self.key
