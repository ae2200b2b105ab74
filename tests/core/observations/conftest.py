import itertools

import pytest

from core.documents import Document
from core.observations.importing import read_document
from core.observations.merging import merge
from core.observations.questions import Answers
from core.observations.reading import Context


@pytest.fixture
def reading():
    """How some text is read as a file, without storing it."""

    def read(text, timezone=None, **answers):
        return read_document(
            Document.of_text("sample", text), Context(Answers(**answers), timezone)
        )

    return read


@pytest.fixture
def reports(reading):
    """The observations in some text."""
    return lambda *args, **kwargs: merge([reading(*args, **kwargs).archive.observations])


@pytest.fixture
def file(tmp_path, home):
    """Save some text as a new file, beside an empty home."""
    numbers = itertools.count(1)

    def save(text):
        path = tmp_path / f"file{next(numbers)}.csv"
        path.write_text(text, encoding="utf-8")
        return path

    return save
