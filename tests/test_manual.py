"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest

from tilewright.editor.cli import commands

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

# Every example's flags are checked. One in an `sh` block is run too, unless it opens a window,
# needs training or needs a cluster.
NOT_RUN = {"play", "train", "compare", "--cluster"}
FEW_PLAYS = ["--plays", "40"]


def text_of(page):
    return page.read_text(encoding="utf-8")


def pages_with(text):
    pages = [page for page in PAGES if text in text_of(page)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def shell_lines(page):
    """Each line of the page's blocks that the tests can follow, as its block's kind and words."""
    for language, block in BLOCK.findall(text_of(page)):
        for line in block.replace("\\\n", " ").splitlines():
            if re.match(r"\s*(tilewright|printf)\b(?![./])", line):
                yield language, shlex.split(line, comments=True)


def flags_of(name):
    return {spelling for parameter in commands.build(name).params for spelling in parameter.opts}


def with_wildcards_expanded(words):
    return [
        found for word in words for found in ("*" in word and sorted(Path().glob(word))) or [word]
    ]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A scratch copy of the files that examples name, and a small pack as `my-pack`."""
    for folder in ("levels/examples", "levels/campaign", "tests/data/levels"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "my-pack").mkdir()
    for name in ("1-lily-pond.json", "5-tile-conservatory.json"):
        shutil.copy(ROOT / "levels" / "examples" / name, tmp_path / "my-pack")
    monkeypatch.chdir(tmp_path)


@pages_with("\n>>> ")
def test_python_examples_print_what_the_page_says(page, checkout):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pages_with("\ntilewright ")
def test_shell_examples_run(page, checkout, cli):
    for language, words in shell_lines(page):
        match words:
            case ["printf", text, ">", file]:
                Path(file).write_text(text.replace("\\n", "\n"), encoding="utf-8")
            case ["tilewright", name, *args] if name in commands.COMMANDS:
                commands.build(name).make_context(name, list(args))
                if language == "sh" and not NOT_RUN & {name, *args}:
                    few = FEW_PLAYS if "--plays" in flags_of(name) else []
                    done = cli(name, *with_wildcards_expanded(args), *few)
                    # On so few plays a measurement may well end in a finding.
                    assert done.status in ((0, 1) if few else (0,)), (words, done.err)
                    assert done.out or "-o" in args, words
            case ["tilewright", *args]:
                flags = {"--example", "--help", "--version"}
                assert all(arg in flags or Path(arg).exists() for arg in args), words


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Each relative link and picture, as the file that it means and an anchor in that."""
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", text_of(page)))
    for link in re.findall(r'(?:\]\(|\b(?:src|href)=")([^)"\s]+)', prose):
        if not re.match(r"\w+:", link):
            file, _, anchor = unquote(link).partition("#")
            yield link, (page.parent / file).resolve() if file else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    broken = [
        link
        for link, file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]
    assert not broken


def test_every_page_and_picture_is_linked_from_another():
    linked = {file for page in PAGES for _, file, _ in links_of(page) if file != page}
    files = [*PAGES[1:], *(DOCS / "pictures").glob("*.png")]
    assert not [file.name for file in files if file.resolve() not in linked]


@pytest.mark.parametrize("name", commands.COMMANDS)
def test_the_command_line_page_leads_to_a_page_with_each_command_and_its_flags(name):
    overview = DOCS / "command-line.md"
    (link,) = re.findall(rf"^\| \[[^]]*`{name}`[^]]*\]\(([^)#]*)", text_of(overview), re.MULTILINE)
    told = text_of(overview) + (text_of(DOCS / link) if link else "")
    assert re.search(rf"tilewright {name}\b", told)
    untold = [
        parameter.opts[0]
        for parameter in commands.build(name).params
        if parameter.opts[0].startswith("-")
        and not any(re.search(rf"{flag}(?![\w-])", told) for flag in parameter.opts)
    ]
    assert not untold
