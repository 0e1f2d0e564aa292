"""The reasons why a text cannot become items. Each message is written for the teacher."""

from jobs.errors import ReadableError


class UnusableTextError(ReadableError):
    pass


class ModelUnavailableError(ReadableError):
    pass


class CorpusError(ReadableError):
    pass
