import pytest

from tilewright.editor.ui.widgets.picker import answers


@pytest.mark.parametrize(
    ("typed", "found"),
    [("", True), ("BOX", True), ("bea mail", True), ("hat", False), ("box (", False)],
)
def test_a_search_looks_inside_names_but_only_at_the_starts_of_other_words(typed, found):
    assert answers(typed, "Mailbox", "A block that beams hit.") is found
