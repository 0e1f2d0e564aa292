class ReadableError(Exception):
    """A failure whose message can be shown to the person who asked for the work."""


class InterruptedJobError(Exception):
    """The job was cancelled, or given to another worker, during this turn."""
