#!/usr/bin/env bash
# Usage: lock.sh UV [--upgrade]
# Writes requirements/*.txt from pyproject.toml, for every platform, with hashes and without addresses.
set -euo pipefail
cd "$(dirname "$0")/.."
uv=$1
shift

compile=("$uv" pip compile --quiet --no-config --system-certs --universal --python-version 3.11
  --generate-hashes --no-header --no-annotate "$@")

"${compile[@]}" --group installer -o requirements/uv.txt
"${compile[@]}" pyproject.toml -o requirements/runtime.txt

# The part of runtime.txt that the action installs first: enough for a job that asks no model.
"${compile[@]}" pyproject.toml --constraints requirements/runtime.txt -o requirements/start.txt \
  --excludes <(printf '%s\n' anthropic genai-prices httpx2 click rich)

# The other files are installed on top of runtime.txt, and hold only what it lacks.
on_top=(pyproject.toml --constraints requirements/runtime.txt)
while IFS='=' read -r name _; do
  on_top+=(--no-emit-package "$name")
done < <(grep '^[a-z0-9]' requirements/runtime.txt)

"${compile[@]}" "${on_top[@]}" --extra bedrock -o requirements/bedrock.txt
"${compile[@]}" "${on_top[@]}" --extra vertex -o requirements/vertex.txt
"${compile[@]}" "${on_top[@]}" --group dev -o requirements/dev.txt
"${compile[@]}" --group workflow-linters -o requirements/workflow-linters.txt

sed -i.old '/^#/d; /^$/d' requirements/*.txt
rm requirements/*.old
