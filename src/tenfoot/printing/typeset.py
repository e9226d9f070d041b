"""Making a PDF from a Typst template and plain data."""

from collections.abc import Mapping
from importlib.resources import files as resources
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tenfoot.errors import TenfootError, unknown

PAPERS = {"a4": "a4", "letter": "us-letter"}


def typeset(template: str, data: object, files: Mapping[str, bytes] | None = None, *, paper: str = "a4") -> bytes:
    """Compile `templates/<template>.typ`, which gets `data` from `style.typ` and may open `files` by name.

    The data travels as JSON, so nothing in it is ever read as markup.
    """
    import typst

    if paper.lower() not in PAPERS:
        raise unknown("paper size", paper, PAPERS)
    templates = {file.name: file.read_bytes() for file in (resources("tenfoot.printing") / "templates").iterdir()}
    with TemporaryDirectory() as folder:
        for name, contents in {**(files or {}), **templates, "data.json": msgspec.json.encode(data)}.items():
            Path(folder, Path(name).name).write_bytes(contents)
        main = Path(folder, template.removesuffix(".typ") + ".typ")
        try:
            return typst.compile(str(main), root=folder, format="pdf", sys_inputs={"paper": PAPERS[paper.lower()]})
        except typst.TypstError as error:
            raise TenfootError(f"The PDF could not be made: {error.message}") from error
