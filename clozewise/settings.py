"""Django's and Celery's settings. docs/operators.md lists the variables that they come from."""

import os
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.http.request import split_domain_port
from django.utils.csp import CSP

from clozewise import datafolder, environment, logs
from generation.corpora import tatoeba
from jobs.errors import ReadableError

DATA_FOLDER = environment.data_folder()
LIMITS = environment.limits()
SHELVES = environment.shelves()
PUBLIC_ADDRESS = environment.public_address()
PROXIES = environment.proxies()
WEB_PROCESSES = environment.number("CLOZEWISE_WEB_PROCESSES", 2)
TATOEBA_URL = os.environ.get("CLOZEWISE_TATOEBA_URL") or tatoeba.URL

SECRET_KEY = datafolder.prepare(DATA_FOLDER)
DEBUG = os.environ.get("CLOZEWISE_DEBUG") == "1"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.listed("CLOZEWISE_HOSTS")]
if PUBLIC_ADDRESS:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_ADDRESS).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ADDRESS]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "clozewise",
    "jobs",
    "itembank",
    "generation",
    "tutor.accounts",
    "tutor.classes",
    "tutor.practice",
    "tutor.studies",
    "tutor.research",
    "tutor.desk",
]
MIDDLEWARE = [
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "clozewise.health.answer_health_checks",
    "clozewise.request_log.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "clozewise.full_disk.FullDiskMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tutor.accounts.middleware.teachers_in_english",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tutor.accounts.middleware.SignInRequiredMiddleware",
]
ROOT_URLCONF = "clozewise.urls"
WSGI_APPLICATION = "clozewise.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.shipped("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.template.context_processors.i18n",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [environment.shipped("static")]
STORAGES = {"staticfiles": {"BACKEND": "clozewise.web.StaticStorage"}}
WHITENOISE_USE_FINDERS = True

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_FOLDER / "clozewise.sqlite3",
    "OPTIONS": {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    },
}
_url = os.environ.get("DATABASE_URL")
try:
    _database: dict[str, Any] = dict(dj_database_url.parse(_url)) if _url else _SQLITE
except ValueError:
    raise ReadableError(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME, with any punctuation "
        "in the password percent-encoded."
    ) from None
if _database["ENGINE"] == _SQLITE["ENGINE"]:
    _database["OPTIONS"] = _SQLITE["OPTIONS"]
DATABASES = {"default": _database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["tutor.accounts.backends.Backend"]
SESSION_ENGINE = "tutor.accounts.backends"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# Cookies are shared between the ports of a host, so the usual names could clash.
SESSION_COOKIE_NAME = "clozewise_session"
CSRF_COOKIE_NAME = "clozewise_csrf"
CSRF_COOKIE_HTTPONLY = LANGUAGE_COOKIE_HTTPONLY = True
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}
if PUBLIC_ADDRESS.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    # Browsers' preload lists ask for a year, so this alone cannot put a school's domain on one.
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    MIDDLEWARE.insert(2, "clozewise.web.redirect_to_https")  # after the health check
    SILENCED_SYSTEM_CHECKS = ["security.W008"]  # asks for SECURE_SSL_REDIRECT, which that replaces
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers refuse it over plain HTTP on a LAN

# Far above the limit on a text, so that one that is too long comes back in its form.
DATA_UPLOAD_MAX_MEMORY_SIZE = LIMITS.file_bytes
FILE_UPLOAD_HANDLERS = ["clozewise.web.BoundedUploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FILES = 1

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("zh-hans", "中文"), ("ar", "العربية")]
LANGUAGE_COOKIE_NAME, LANGUAGE_COOKIE_AGE = "clozewise_language", 365 * 24 * 60 * 60
LOCALE_PATHS = [environment.shipped("locale")]
TIME_ZONE = "UTC"

LOGGING = logs.configuration(environment.log_level(), quotes_errors=DEBUG)

EMBEDDED_BROKER = None if os.environ.get("CELERY_BROKER_URL") else DATA_FOLDER / "broker.sqlite3"
CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or f"sqla+sqlite:///{EMBEDDED_BROKER}"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 1}  # a page must not wait for a dead broker
CELERY_TASK_DEFAULT_QUEUE = "chores"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
_SECONDS_BETWEEN = {
    "practice.count_answers": 5,
    "jobs.recover": 10,
    "clozewise.ping": 15,
    "clozewise.prune_broker": 600,
    "desk.tally_answers": 900,
    "practice.find_suspect_items": 900,
    "practice.recalibrate_items": 3600,
    "accounts.expire": 3600,
    "studies.release": 3600,
    "research.expire": 3600,
}
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in _SECONDS_BETWEEN.items()
}
CELERY_TASK_ROUTES = {"clozewise.ping": {"queue": "models"}}
