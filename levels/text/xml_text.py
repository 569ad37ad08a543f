"""Users' text on its way into XML: a workbook, a map or a picture."""

import re

# No escape can write these, and a reader would turn a carriage return into a line feed.
NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
