"""The text of a PDF, read in a process of its own.

PDFium unpacks whatever a file holds, and 250 kB can hold 600 MB. Only the system can bound that.
"""

import json
import os
import resource
import subprocess
import sys
from contextlib import closing, suppress

from generation.errors import UnusableTextError
from generation.limits import MEGABYTE, Limits, megabytes

_SECONDS = 20  # of processor time
_OWN_BYTES = 150 * MEGABYTE  # Python, PDFium and the system's fonts


def pdf_pages(data: bytes, limits: Limits) -> list[str]:
    """Up to the first page that passes the limit on a text."""
    memory = _OWN_BYTES + len(data) + limits.unpacked_bytes
    command = [sys.executable, "-P", "-m", __name__, str(limits.text_bytes), str(memory)]
    reader = subprocess.run(command, input=data, capture_output=True, check=False)
    if reader.returncode < 0:  # ended by a signal
        raise UnusableTextError(
            f"The file is damaged or too large: reading it takes over {_SECONDS} seconds, "
            f"or it unpacks to over {megabytes(limits.unpacked_bytes)}."
        )
    reader.check_returncode()
    result = json.loads(reader.stdout)
    if "error" in result:
        cause = "is protected by a password" if "password" in result["error"] else "is damaged"
        raise UnusableTextError(f"The file {cause}, or is not a PDF.")
    return list(result["pages"])


def _read(data: bytes, most_characters: int) -> dict[str, object]:
    import pypdfium2

    pages, size = [], 0
    try:
        for page in pypdfium2.PdfDocument(data):
            with closing(page):
                # PDFium marks a word that is broken at the end of a line with U+FFFE.
                pages.append(page.get_textpage().get_text_range().replace("\ufffe", "-\n"))
            if (size := size + len(pages[-1])) > most_characters:
                break
    except pypdfium2.PdfiumError as error:
        return {"error": str(error)}
    return {"pages": pages}


def _bound_this_process(memory: int) -> None:
    bounds = {resource.RLIMIT_AS: memory, resource.RLIMIT_CPU: _SECONDS, resource.RLIMIT_CORE: 0}
    for kind, bound in bounds.items():
        with suppress(ValueError):  # it is lower already, or macOS will not bound memory
            resource.setrlimit(kind, (bound, bound))


if __name__ == "__main__":
    _bound_this_process(int(sys.argv[2]))
    try:
        json.dump(_read(sys.stdin.buffer.read(), int(sys.argv[1])), sys.stdout)
    except MemoryError:
        os.abort()  # as PDFium does
