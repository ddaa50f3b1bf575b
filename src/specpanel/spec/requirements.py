"""What a requirement's id looks like: FR-003, FR-1.2, FR-003a, REQ-AUTH-01, US1."""

import re

# TLS-1.2 and S3 have this shape too, so it takes a usual prefix or a series to be sure.
REQUIREMENT_ID = re.compile(
    r"(?<![A-Za-z\d-])(?P<id>(?P<stem>[A-Z]++(?:-[A-Z]++)*+-?)(?>\d{1,6}(?:\.\d{1,6})*[a-z]?))(?![A-Za-z\d]|-\d)"
)
USUAL_PREFIX = re.compile(r"(?:N?FR|SC|REQ|AC|US)(?![A-Z])")
# An id that heads its requirement, rather than being the subject of a sentence.
REQUIREMENT_LABEL = re.compile(rf"[*_\[]*{REQUIREMENT_ID.pattern}(?:[*_\]]*(?:[:：]|\.[*_]*\s)|\*\*\s)")
