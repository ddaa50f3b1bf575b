#!/usr/bin/env bash
# The body of action.yml: install into the runner's temp folder, then become specpanel.
set -euo pipefail

# An input arrives as SPECPANEL_WITH_<NAME>, so that an empty one leaves the job's own <NAME> alone.
for input in "${!SPECPANEL_WITH_@}"; do
  [ -z "${!input}" ] || export "${input#SPECPANEL_WITH_}=${!input}"
  unset "$input"
done

if [ "${RUNNER_OS:-}" = Windows ]; then
  echo "::error::specpanel needs a Linux or macOS runner. Set runs-on: ubuntu-latest."
  exit 2
fi

install=$(dirname "$0")/install.sh
venv=$RUNNER_TEMP/specpanel/venv
export UV_CACHE_DIR=$RUNNER_TEMP/specpanel/cache
bash "$install" "$venv" start

# The model's libraries have most of the files, and most jobs need none of them. They are installed and compiled
# while the job talks to GitHub. A job that needs them runs the same install, which waits for this one or redoes it.
if [ "${SPECPANEL_MODE:-}" != cleanup ]; then
  locks=(runtime)
  case "${SPECPANEL_PROVIDER:-}" in bedrock | vertex) locks+=("$SPECPANEL_PROVIDER") ;; esac
  export SPECPANEL_PENDING_LOCKS=${locks[*]}
  {
    bash "$install" "$venv" "${locks[@]}"
    cd "$venv"/lib/python3*/site-packages
    # In the order in which the job imports them, so as to stay ahead of it.
    exec nice -n 19 "$venv/bin/python" -I -m compileall -q \
      jinja2 markdown_it httpx2 anthropic/types anthropic genai_prices httpcore2 anyio
  } </dev/null &>/dev/null &
fi

# The runner signals only this process when a run is cancelled.
exec "$venv/bin/python" -I -m specpanel action
