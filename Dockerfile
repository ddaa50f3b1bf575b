# Any Debian-based image with Python 3.11 or later will do.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /opt/specpanel
COPY requirements requirements
COPY scripts/install.sh scripts/
# "bedrock", "vertex", or both.
ARG EXTRAS=""
RUN UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1 bash scripts/install.sh .venv runtime ${EXTRAS} && rm -rf .venv/uv
COPY prompts prompts
COPY examples examples
COPY src src
RUN .venv/bin/python -m compileall -q src

FROM ${BASE}
RUN command -v git || (apt-get update && apt-get install -y --no-install-recommends git && rm -rf /var/lib/apt/lists/*)
# 1001 is the user of GitHub's hosted runners, so the files that they mount are writable.
RUN useradd --uid 1001 --create-home specpanel
COPY --from=build /opt/specpanel /opt/specpanel
USER 1001
WORKDIR /home/specpanel
ENTRYPOINT ["/opt/specpanel/.venv/bin/python", "-I", "-m", "specpanel"]
CMD ["action"]
