"""`python -m tilewright.editor` is the `tilewright` command."""

import sys

from tilewright.editor.cli import main

if __name__ == "__main__":
    sys.exit(main())
