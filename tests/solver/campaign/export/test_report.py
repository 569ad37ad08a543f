import csv
from dataclasses import replace
from html.parser import HTMLParser

import openpyxl
import pytest

from tilewright.levels.errors import FileError
from tilewright.levels.pack.tiers import Tiers
from tilewright.solver.campaign.certify import certify
from tilewright.solver.campaign.export import page
from tilewright.solver.campaign.export.report import write_reports
from tilewright.solver.rating.plays import rate

from support.packs import edit_level, quick_pack

MARKUP = '</title><script>alert(1)</script><img src=x> & "é"'
FORMULA = "=SUM(1,2)"


@pytest.fixture
def pack(tmp_path):
    """Level 3 is stale, and level 4 cannot be read."""
    pack = quick_pack(tmp_path / "pack", 4)
    certify(pack)
    edit_level(pack.path_of(0), name=MARKUP, notes=MARKUP)
    edit_level(pack.path_of(1), name=FORMULA)
    edit_level(pack.path_of(2), name="bell\a", moves=2)
    pack.path_of(3).write_text('{"<b>": 1}', encoding="utf-8")
    return replace(pack, name=MARKUP)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text.append(data.strip())

    def count(self, name):
        return [tag for tag, _ in self.tags].count(name)


def test_the_page_stands_alone_and_names_stay_text(pack, tmp_path):
    write_reports(pack, [tmp_path / "report.html"])
    report = Page(tmp_path / "report.html")
    assert report.count("script") == report.count("link") == 0
    links = [one[key] for _, one in report.tags for key in ("src", "href") if key in one]
    assert {link[:5] for link in links} == {"data:", "#leve"}
    assert report.text.count(MARKUP) == 4  # the heading, the table, the caption and its notes
    assert {"Ladder", "Levels", "Boards", "Method", "stale", "unreadable"} <= set(report.text)
    assert f"{pack.level(1).certificate.win_rate:.0%}" in report.text
    novice = sum(pack.level(index).certificate.novice_rate for index in (0, 1)) / 2
    assert report.text[report.text.index("Novice wins, median") + 1] == f"{novice:.0%}"
    assert (report.count("figure"), report.count("circle")) == (
        3,
        2 * 4,
    )  # a wide and a narrow chart


def test_the_page_gives_each_level_the_tier_that_rating_it_does(pack, tmp_path):
    scores = sorted(rate(pack.level(index)).difficulty for index in range(3))
    pack = replace(pack, tiers=Tiers(scores[1], scores[2], 999))
    write_reports(pack, [tmp_path / "report.html"])
    titles = [one["title"] for tag, one in Page(tmp_path / "report.html").tags if "title" in one]
    tiers = [pack.tiers.of(rate(pack.level(index)).difficulty) for index in range(3)]
    assert sorted(tiers) == ["easy", "hard", "normal"]
    assert [title.rpartition(": ")[2] for title in titles] == [*tiers, "not rated"]


def test_a_long_pack_pictures_its_first_boards_and_says_so(pack, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MOST_BOARDS", 2)
    write_reports(pack, [tmp_path / "report.html"])
    report = Page(tmp_path / "report.html")
    assert (report.count("figure"), report.count("tbody")) == (2, 4)
    assert any(text.startswith("The first 2 levels") for text in report.text)


def test_csv_names_are_never_formulas(pack, tmp_path):
    write_reports(pack, [tmp_path / "table.csv"])
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as stream:
        lines = list(csv.DictReader(stream))
    assert [line["name"] for line in lines] == [MARKUP, f"'{FORMULA}", "bell\a", "4"]
    assert [line["state"] for line in lines] == ["fresh", "fresh", "stale", "unreadable"]
    assert float(lines[0]["target"]) == 0.8
    assert lines[2]["bot_win_rate"] == ""  # its certificate is of another level


def test_xlsx_names_are_text_and_rates_are_numbers(pack, tmp_path):
    write_reports(pack, [tmp_path / "table.xlsx"])
    sheet = openpyxl.load_workbook(tmp_path / "table.xlsx").active
    columns = {cells[0].value: cells[1:] for cells in sheet.iter_cols()}
    assert [cell.value for cell in columns["name"]] == [MARKUP, FORMULA, "bell ", "4"]
    assert {cell.data_type for cell in columns["name"]} == {"s"}
    rate = pack.level(0).certificate.win_rate
    assert columns["bot_win_rate"][0].value == pytest.approx(rate, abs=1e-4)


def test_an_unknown_form_is_refused_before_anything_is_written(pack, tmp_path):
    with pytest.raises(FileError, match=r"must end in \.html"):
        write_reports(pack, [tmp_path / "a.csv", tmp_path / "b.pdf"])
    assert not (tmp_path / "a.csv").exists()


def test_a_workbook_opens_whatever_a_name_holds(pack, tmp_path):
    edit_level(pack.path_of(0), name="a\uffffb\ufffec\x1b")
    write_reports(pack, [tmp_path / "a.xlsx"])
    assert "a b c " in next(
        openpyxl.load_workbook(tmp_path / "a.xlsx").active.iter_rows(2, 2, values_only=True)
    )
