"""Draw a Markdown file as GitHub would draw a comment: python scripts/screenshot.py FILE.md OUT.png"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import cmarkgfm
from cmarkgfm.cmark import Options

TOOLS = Path(__file__).resolve().parent.parent / ".tools" / "markdown-css"
PACKAGE = "github-markdown-css@5.8.1"
WIDTH = 846  # a comment on a pull request, with a margin
CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --hide-scrollbars"
)
PAGE = """<!doctype html><meta charset="utf-8"><style>{css}
.markdown-body {{ font-size: 14px; margin: 8px; padding: 16px;
  border: 1px solid #d1d9e0; border-radius: 6px }}
</style><article class="markdown-body">{body}</article>"""


def program(*names: str) -> str:
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(f"Put {names[0]} on PATH first.")


def stylesheet() -> str:
    css = TOOLS / "node_modules" / "github-markdown-css" / "github-markdown-light.css"
    if not css.exists():
        install = ["install", "--ignore-scripts", "--no-save", "--no-audit", "--no-fund", "--silent"]
        subprocess.run([program("npm"), *install, "--prefix", TOOLS, PACKAGE], check=True)
    return css.read_text(encoding="utf-8")


def screenshot(markdown: str, picture: Path, height: int) -> None:
    # Comments keep their line breaks, and <details> needs raw HTML.
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_HARDBREAKS
    body = cmarkgfm.github_flavored_markdown_to_html(markdown, options)
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "page.html")
        page.write_text(PAGE.format(css=stylesheet(), body=body), encoding="utf-8")
        browser = [
            program("chromium", "chromium-browser", "google-chrome"),
            *CHROMIUM_FLAGS.split(),
            *as_root,
        ]
        window = [f"--user-data-dir={scratch}/profile", f"--window-size={WIDTH},{height}"]
        command = [*browser, *window, f"--screenshot={picture.resolve()}", page.as_uri()]
        subprocess.run(command, check=True, capture_output=True, timeout=120)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("markdown", type=Path)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--height", type=int, default=900, help="in pixels; the default is one screen")
    parser.add_argument("--unfold", action="store_true", help="open every <details>")
    args = parser.parse_args()
    if not args.markdown.is_file():
        parser.error(f"{args.markdown} is not a file")
    text = args.markdown.read_text(encoding="utf-8")
    screenshot(
        text.replace("<details>", "<details open>") if args.unfold else text, args.picture, args.height
    )


if __name__ == "__main__":
    main()
