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

locks=(runtime)
case "${SPECPANEL_PROVIDER:-}" in
  bedrock | vertex) [ "${SPECPANEL_MODE:-}" = cleanup ] || locks+=("$SPECPANEL_PROVIDER") ;;
esac

home=$RUNNER_TEMP/specpanel
UV_CACHE_DIR=$home/cache bash "$(dirname "$0")/install.sh" "$home/venv" "${locks[@]}"

# The runner signals only this process when a run is cancelled.
exec "$home/venv/bin/python" -I -m specpanel action
