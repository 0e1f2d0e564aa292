import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from clozewise import logs
from itembank.explaining.explainer import explainer_in

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clozewise.settings")

logs.name_service("web")
application = wrap_wsgi_with_proxy_headers(get_wsgi_application(), settings.PROXIES)
get_resolver().url_patterns  # noqa: B018 (import the views now, not during the first request)
explainer_in(settings.SHELVES.fixtures)  # and read the tables now, not during the first tap
