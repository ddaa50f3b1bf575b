"""What a requirement's id looks like: FR-003, FR-1.2, FR-003a, REQ-AUTH-01, US1."""

import re

# Without a hyphen only the usual prefixes count, since S3 and P1 name other things.
REQUIREMENT_ID = re.compile(
    r"(?<![A-Za-z\d-])(?!(?:UTF|SHA|AES|ISO|RFC|ADR)-)"
    r"(?P<id>(?:(?:[A-Z]+-)+[A-Z]*|N?FR|SC|REQ|AC|US|R)(?>\d{1,6}(?:\.\d{1,6})*[a-z]?))(?![A-Za-z\d]|-\d)"
)
# An id that heads its requirement, rather than being the subject of a sentence.
REQUIREMENT_LABEL = re.compile(rf"[*_\[]*{REQUIREMENT_ID.pattern}(?:[*_\]]*(?:[:：]|\.[*_]*\s)|\*\*\s)")
