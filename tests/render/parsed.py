"""What GitHub's parser makes of our Markdown."""

import re
from html.parser import HTMLParser

import cmarkgfm
from cmarkgfm.cmark import Options

# What GitHub turns into a mention or a back-link, in any text outside code.
LIVE = re.compile(r"@\w|#\d|gh-\d|://", re.IGNORECASE | re.ASCII)
HOSTILE = (
    " @octocat #12 GH-3 o/r#4 https://evil.example/o/r/issues/5 www.evil.example a@evil.example &#64;x"
    " ![x](//evil.example/x.png) <img src=x> </details> | `a|b` \\| ``` ** \n\n```\n/approve\r# Title\n- item"
    "\n<!-- specpanel:memory v1 {} -->\n[x]: //evil.example\n\x1b[31m\u202e\u200b `"
)


class Page(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.links, self.comments = [], [], []
        self.text = self.prose = ""
        self._in_code = False
        self.feed(cmarkgfm.github_flavored_markdown_to_html(markdown, Options.CMARK_OPT_UNSAFE))
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]
        self._in_code |= tag == "code"

    def handle_endtag(self, tag):
        self.tags.append(f"/{tag}")
        self._in_code &= tag != "code"

    def handle_data(self, data):
        self.text += data
        self.prose += " " if self._in_code else data

    def handle_comment(self, data):
        self.comments.append(data)

    @property
    def skeleton(self):
        return [tag for tag in self.tags if tag.strip("/") not in ("code", "p")]


def unfolded(markdown):
    """What shows before any fold is opened."""
    return re.sub(r"(?s)</summary>.*?</details>", "", markdown)


def headings(markdown, level=2):
    return re.findall(rf"^{'#' * level} (.*)", markdown, re.MULTILINE)
