"""JSON, YAML, XML and text as plain data, and back again with only the changes respelt."""

from typing import Any, Protocol

from tilewright.levels.errors import Source
from tilewright.levels.formats.mapping.containers.json_form import JsonDocument
from tilewright.levels.formats.mapping.containers.text_form import TextDocument
from tilewright.levels.formats.mapping.containers.xml_form import XmlDocument
from tilewright.levels.limits import MAX_FOREIGN_TEXT
from tilewright.levels.text.decoding import check_size

BLANK = {"json": "{}\n", "yaml": "{}\n", "xml": "<level>\n</level>\n", "text": ""}


class Document(Protocol):
    data: Any

    def written(self, data: Any) -> str:
        """The document's own text, changed to say this."""


def parse(container: str, text: str, source: Source) -> Document:
    """Raises FileError."""
    check_size(len(text), MAX_FOREIGN_TEXT, source)
    if container == "yaml":  # PyYAML is slow to import
        from tilewright.levels.formats.mapping.containers.yaml_form import YamlDocument

        return YamlDocument(text, source)
    if container == "xml":
        return XmlDocument(text, source)
    return JsonDocument(text, source) if container == "json" else TextDocument(text)
