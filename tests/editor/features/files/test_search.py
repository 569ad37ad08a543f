from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tilewright.editor.features.files.search import CommandSearch
from tilewright.editor.features.files.synonyms import SYNONYMS
from tilewright.editor.features.painting.service import Painting
from tilewright.engine.elements import Element
from tilewright.engine.rulebook import CLASSIC

from support.workspace import SMALL

OWN = CLASSIC.with_elements(
    Element("pearl", "piece", cargo=True, permanent=True), Element("net", "cover", name="R&D net")
)


def found(search, text):
    search.query.setText(text)
    return [search.list.topLevelItem(row).text(0) for row in range(search.list.topLevelItemCount())]


@pytest.fixture
def search(bench):
    bench.open_level(replace(SMALL, rulebook=OWN), modified=False)
    (made := CommandSearch(bench)).show()
    return made


def test_the_words_of_the_trade_find_a_games_own_things(bench, search):
    for word, wanted in {
        "ingredients": {"Paint with Pearl", "Edit the Rules of Core", "Exit"},
        "booster": {"Paint with Prism", "Refill and rules"},
        "special": {"Paint with Burst"},
        "striped": {"Paint with Row beam"},
        "ice": {"Paint with R&D net", "New Element: Ice"},
        "spawner": {"Spawn Point", "Dispenser"},
        "colour": {"Kinds and weights", "Paint with Red hexagon"},
        "color bomb": {"Paint with Prism"},
        "chocolate": {"Paint with Moss"},
    }.items():
        assert wanted <= set(found(search, word)), word
    assert "Open" not in found(search, "Ctrl+S")
    assert "Paint with Crate" not in found(search, "ingredient")
    assert all(command in bench.commands for command in SYNONYMS)

    found(search, "pearl")
    QTest.keyClick(search.query, Qt.Key.Key_Return)
    assert bench.service(Painting).hand.kit.ink.element == "pearl"


def test_it_says_when_it_finds_nothing_or_cannot_do_a_thing_now(search):
    assert found(search, "zebra") == ["Nothing matches “zebra”"]
    assert found(search, "divide")[0] == "Divide into Episodes"
    assert search.note.text().startswith("Open a pack first.")
    QTest.keyClick(search.query, Qt.Key.Key_Return)
    assert search.isVisible()
    search.close()
