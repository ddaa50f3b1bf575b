#!/usr/bin/env bash
# Usage: install.sh VENV LOCK...
# Makes a virtual environment that holds requirements/LOCK.txt and runs specpanel from this folder, unbuilt.
# The action, the Dockerfile and the Makefile all install this way. Set SPECPANEL_PYTHON to choose a Python.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1"
venv=$(cd "$1" && pwd)
shift

fail() {
  echo "${GITHUB_ACTIONS:+::error::}$*" >&2
  exit 2
}

# Exits 3 if Python is too old, and 4 if it has no way to fetch uv.
probe='
import sys
if sys.version_info < (3, 11):
    sys.exit(3)
from importlib.util import find_spec
if not (find_spec("pip") or find_spec("ensurepip")):
    sys.exit(4)
print("pip" if find_spec("pip") else "ensurepip", sys.executable)'

# Sets $python and $installer.
find_python() {
  local candidate found problem="No Python was found."
  local candidates=(python3 python python3.{11..15} "${RUNNER_TOOL_CACHE:-/nonexistent}"/Python/3.*/*/bin/python3)
  [ -z "${SPECPANEL_PYTHON:-}" ] || candidates=("$SPECPANEL_PYTHON")
  for candidate in "${candidates[@]}"; do
    if found=$("$candidate" -I -c "$probe" 2>/dev/null); then
      read -r installer python <<<"$found"
      return
    else
      case $? in
        2 | 3) [[ $problem == *pip* ]] || problem="$("$candidate" --version 2>&1) is too old." ;;
        4) problem="$candidate has no pip. On Debian and Ubuntu, run: apt-get install python3-venv." ;;
      esac
    fi
  done
  fail "$problem specpanel needs Python 3.11 or later, with pip or venv, on PATH or in SPECPANEL_PYTHON."
}

install_uv() {
  local with_pip=$python
  rm -rf "$venv/uv"
  if [ "$installer" = ensurepip ]; then
    "$python" -I -m venv "$venv/uv/pip"
    with_pip=$venv/uv/pip/bin/python
  fi
  # Collecting garbage takes a tenth of pip's time here, and frees nothing.
  PIP_USER=0 PIP_REQUIRE_VIRTUALENV=0 PIP_ROOT_USER_ACTION=ignore "$with_pip" -I \
    -c 'import gc, runpy; gc.disable(); runpy.run_module("pip", run_name="__main__", alter_sys=True)' install \
    --quiet --disable-pip-version-check --no-cache-dir --no-compile --no-deps --only-binary :all: \
    --require-hashes --target "$venv/uv" -r "$root/requirements/uv.txt"
}

make_venv() {
  [ ! "$(dirname "$python")" -ef "$venv/bin" ] || return 0 # It is the active one.
  rm -f "$venv"/bin/python*
  "$python" -I -m venv --without-pip "$venv"
}

uv() {
  "$venv/uv/bin/uv" --quiet --no-config --system-certs --no-python-downloads "$@"
}

# A copy of each lock file is left in the environment, so a second call does nothing.
is_installed() {
  [ -x "$venv/bin/python" ] && cmp -s "$root/requirements/$1.txt" "$venv/$1.txt"
}

if ! is_installed uv; then
  find_python
  make_venv &
  install_uv
  wait $!
  for lock in "$root"/requirements/*.txt; do rm -f "$venv/${lock##*/}"; done
  cp "$root/requirements/uv.txt" "$venv/"
fi

for lock in "$@"; do
  is_installed "$lock" && continue
  uv pip install --python "$venv/bin/python" --require-hashes --no-deps --no-build -r "$root/requirements/$lock.txt"
  cp "$root/requirements/$lock.txt" "$venv/"
done

# Left alone if it is right, since a Python that starts meanwhile reads it.
for packages in "$venv"/lib/python3*/site-packages; do
  [ "$(cat "$packages/specpanel.pth" 2>/dev/null)" = "$root/src" ] || echo "$root/src" >"$packages/specpanel.pth"
done
printf '#!/usr/bin/env bash\nexec %q -I -m specpanel "$@"\n' "$venv/bin/python" >"$venv/bin/specpanel"
chmod +x "$venv/bin/specpanel"
