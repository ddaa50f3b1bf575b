"""Where the schemas come from, and where they are kept. They are GitHub's (MIT), and are not committed."""

from pathlib import Path

FOLDER = Path(__file__).parents[2] / ".tools" / "schemas"
INSTALL = "python -m tests.schemas.install"

# The file that we keep: (npm package, its file)
SOURCES = {
    "rest.json": ("@octokit/openapi@24.0.0", "generated/api.github.com.json"),
    "events.json": ("@octokit/openapi-webhooks@12.1.0", "generated/api.github.com.json"),
    "schema.graphql": ("@octokit/graphql-schema@16.0.0", "schema.graphql"),
}
