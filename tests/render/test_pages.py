"""What holds for every view."""

import re
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel

from specpanel.render import comments
from specpanel.render.context import Delivered, Phase, Place, Standing
from specpanel.render.pages import COMMENT_LIMIT, fit
from specpanel.render.records import record, record_kinds
from specpanel.render.run_files import closing_block, run_files
from tests.render.parsed import HOSTILE, LIVE, Page
from tests.render.samples import COMMITTED, GITHUB, HUB, LONG, RECORD, SHORT, TERMINAL, large_review

NOT_TEXT = {"base", "splice", "key", "stages", "done", "config", "outcome", "url", "patch_url", "records"}


def reworded(value, change):
    """The same data with every free string changed."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        free = [n for n in fields if n not in NOT_TEXT and get_origin(fields[n].annotation) is not Literal]
        return value.but(**{name: reworded(getattr(value, name), change) for name in free})
    if isinstance(value, tuple):
        return tuple(reworded(item, change) for item in value)
    if isinstance(value, dict):
        return {change(key): reworded(item, change) for key, item in value.items()}
    return change(value) if isinstance(value, str) and value else value


def bars(markdown):
    """Of each table row. The parser drops surplus cells without a trace."""
    return [len(re.findall(r"(?<!\\)\|", row)) for row in markdown.split("\n") if row.startswith("|")]


def posted(change, place):
    whole = large_review()
    review = reworded(whole.but(tail=whole.deliberation), change)
    words, proposal = change("words"), review.proposal
    standing = Standing(phase="proposed", by=words, reason=words, progress=review, budget=5)
    standing = standing.but(changed_since=words, suggest_because=words)
    for phase in get_args(Phase):
        yield comments.proposal_comment(proposal, standing.but(phase=phase), place)
    for how in ("commit", "suggestions", "offered"):
        sent = Delivered(how=how, because=words, rest=words, overtaken=(change("E1"),))
        for job in ("review", "validate", "tail"):
            yield comments.report_comment(review, sent, place, job, words)
    yield comments.note_comment(words, words)
    yield comments.superseded_comment(words, HUB)
    yield comments.answer_comment([words], words)
    yield comments.answer_comment([words, words], words)
    yield comments.help_comment([(words, words)], place)
    yield comments.suggestion_comment("text", review.ledger.applied, place)
    yield comments.suggestions_review(words, 2)
    yield comments.checks_summary(words, proposal.problems, words)


def filed(change, place):
    whole = large_review()
    review = reworded(whole.but(tail=whole.deliberation), change)
    for kind in record_kinds(review):
        yield record(kind, review, place, RECORD).rpartition("<!-- specpanel:memory")[0]
    files = run_files(review, "complete", place)
    yield from (text for name, text in files.items() if name not in ("state.yml", "original.md"))
    yield closing_block(review, "complete", place)
    yield closing_block(review, "failed", place, change("words"))


@pytest.mark.parametrize("views", [posted, filed])
@pytest.mark.parametrize("place", [GITHUB.but(several_specs=True), TERMINAL], ids=["github", "terminal"])
@pytest.mark.parametrize("form", ["{0}{1}", "/approve {1}{0}"], ids=["after", "before"])
def test_hostile_text_in_every_field_stays_text(views, place, form, monkeypatch):
    monkeypatch.setattr("specpanel.render.pages.COMMENT_LIMIT", 10**7)
    hostile = views(lambda text: form.format(text, HOSTILE), place)
    harmless = views(lambda text: form.format(text, " z" * (len(HOSTILE) // 2)), place)
    for text, model in zip(hostile, harmless, strict=True):
        page = Page(text)
        assert page.skeleton == Page(model).skeleton
        assert bars(text) == bars(model)
        assert not page.comments
        assert not LIVE.search(page.prose)
        assert not [url for url in page.links if re.match(r"\w+:|//", url) and not url.startswith(HUB)]
        assert not re.search(r"(?m)^/|<!-- specpanel|[\x1b\r\u200b\u202e]", text)


def test_no_view_escapes_its_own_markup_or_ordinary_prose():
    for text in [*posted(str, GITHUB), *filed(str, GITHUB)]:
        assert not re.search(r"\\[^u]|&\w+;|&#", text)
        assert not re.search(r"\*\*|\]\(|\| ", Page(text).prose)


@pytest.mark.parametrize("times", [8, 40, 400])
def test_a_long_report_is_cut_at_sections_and_links_to_the_whole(times):
    review = reworded(large_review(), lambda text: text * times if text in (LONG, SHORT) else text)
    text = comments.report_comment(review, COMMITTED, GITHUB)
    page = Page(text)
    assert len(text) <= COMMENT_LIMIT
    assert page.tags.count("details") == page.tags.count("/details") > 0
    assert page.links[-1] == f"{GITHUB.run_url}/report.md"
    assert "/decide Q1 ops" in text
    assert "gave no usable reply: the reply was cut off" in text


def test_nothing_is_cut_inside_a_fence_or_a_nested_fold():
    filler = "x" * COMMENT_LIMIT
    fenced = f"## Diff\n\n````\n```\n\n# no heading\n\n{filler}\n````\n\n"
    folds = f"<details>\n\n<details>\n\na\n\n</details>\n\n# inside\n\n{filler}\n\n</details>\n\n"
    assert fit(f"# Top\n\n{fenced}{folds}## End\n", "Cut.") == "# Top\n\n## End\n\nCut.\n"


def test_every_comment_fits_whatever_its_size():
    texts = posted(lambda text: text * 20_000 if text == "words" else text, Place())
    assert max(map(len, texts)) <= COMMENT_LIMIT
