import doctest
import re
import shlex
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def blocks(language):
    found = [
        (page, block)
        for page in PAGES
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
    ]
    return pytest.mark.parametrize("block", [block for _, block in found], ids=[page.name for page, _ in found])


@blocks("console")
def test_commands_print_what_the_docs_show(block, umpire, tmp_path, monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    for example in block.replace("/tmp/example", str(tmp_path)).split("$ umpire ")[1:]:
        words, _, output = example.partition("\n")
        call = umpire(*shlex.split(words))
        assert (call.status, call.out) == (0, output)


@blocks("pycon")
def test_python_examples_run(block):
    assert doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)).failed == 0


def test_links_lead_somewhere():
    links = [
        page.parent / link for page in PAGES for link in re.findall(r"]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [link for link in links if not link.exists()] == []


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings_that_exist(page):
    links = re.findall(r"]\((?!https:)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [anchor for file, anchor in links if anchor not in anchors_in(page.parent / (file or page.name))] == []
