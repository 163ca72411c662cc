"""An upload's body, taken apart."""

import io
import re
import unicodedata
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

import msgspec
from python_multipart import create_form_parser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File

from contest.errors import BadInputError
from contest.files.faults import quoted
from contest.files.limits import MAX_UPLOADED_FILES
from contest.words.speaking import say

_FILE_NAME = re.compile(r"(?!\.*$)[^\x00-\x1f/]{1,80}")


class Upload(NamedTuple):
    """The browser's form sends `settings`, the contest file's values as JSON, in its place."""

    files: dict[str, bytes]
    settings: dict[str, Any] | None


def parse_upload(content_type: str, body: bytes) -> Upload:
    """Raises `BadInputError`."""
    files: dict[str, bytes] = {}
    fields: dict[bytes | None, bytes] = {}

    def on_field(field: Field) -> None:
        fields[field.field_name] = field.value or b""

    def on_file(file: File) -> None:
        sent = (file.file_name or b"").decode(errors="replace")
        name = unicodedata.normalize("NFC", PureWindowsPath(sent).name)
        if not _FILE_NAME.fullmatch(name) or name in files or len(files) == MAX_UPLOADED_FILES:
            raise BadInputError(say("upload.bad_name", name=quoted(sent), most=MAX_UPLOADED_FILES))
        assert isinstance(file.file_object, io.BytesIO)
        files[name] = file.file_object.getvalue()

    try:
        headers, in_memory = {"Content-Type": content_type.encode()}, len(body)
        parser = create_form_parser(headers, on_field, on_file, {"MAX_MEMORY_FILE_SIZE": in_memory})
        parser.write(body)
        parser.finalize()
        settings = fields.get(b"settings")
        return Upload(files, (settings and msgspec.json.decode(settings, type=dict)) or None)
    except (FormParserError, ValueError, RecursionError, msgspec.DecodeError):
        raise BadInputError(say("upload.malformed")) from None
