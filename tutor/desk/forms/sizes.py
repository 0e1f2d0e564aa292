from generation.limits import megabytes


def limit_size(most_bytes: int) -> dict[str, object]:
    """A widget's attributes, with which the browser refuses an oversized value unsent."""
    return {
        "data-most-bytes": most_bytes,
        "data-too-large": f"This is too large: the limit is {megabytes(most_bytes)}.",
    }
