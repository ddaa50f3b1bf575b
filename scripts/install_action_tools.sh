#!/usr/bin/env bash
# Fetches into .tools/ what `make test-action` needs, since the tests themselves run with no network.
# For Debian and Ubuntu, as root.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/.tools
mkdir -p "$tools"

missing=()
for need in buildah:buildah debootstrap:debootstrap ip:iproute2 npm:npm; do
  command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
done
[ -f /usr/share/keyrings/debian-archive-keyring.gpg ] || missing+=(debian-archive-keyring)
if [ ${#missing[@]} -gt 0 ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
fi

programs=(act=0.2.87 actionlint=1.7.12 shellcheck=0.11.0)
if [ "$(cat "$tools/conda/programs" 2>/dev/null)" != "${programs[*]}" ]; then
  conda=$(type -P micromamba mamba conda | sed -n 1p) || [ -n "$conda" ] || {
    echo "Install micromamba or conda: act, actionlint and shellcheck come from conda-forge." >&2
    exit 2
  }
  rm -rf "$tools/conda"
  "$conda" create --quiet --yes --prefix "$tools/conda" --override-channels --channel conda-forge "${programs[@]}"
  echo "${programs[*]}" >"$tools/conda/programs"
fi

UV_NO_CACHE=1 scripts/install.sh "$tools/linters" workflow-linters

# Stands in for the Dockerfile's base image, so that no image registry is needed.
if [ ! -f "$tools/base.tar" ]; then
  echo "Building a Debian base image. This takes a few minutes, once."
  rm -rf "$tools/base"
  unshare --mount debootstrap --variant=minbase --include=python3,python3-venv,git,ca-certificates \
    bookworm "$tools/base" >"$tools/base.log"
  tar -C "$tools/base" --exclude='./var/cache/apt/archives/*.deb' --exclude='./dev/*' --exclude='./usr/share/doc' \
    --exclude='./usr/share/locale' --exclude='./var/lib/apt/lists/*' -cf "$tools/base.part" .
  mv "$tools/base.part" "$tools/base.tar"
  rm -rf "$tools/base"
fi

# Wheels for this machine's Python, and for the base image's.
locks=(requirements/{uv,runtime,bedrock,vertex}.txt)
if ! cat "${locks[@]}" .venv/pyvenv.cfg | cmp -s - "$tools/wheels/locks"; then
  uv=(.venv/uv/bin/uv --quiet --no-config --no-cache --system-certs)
  "${uv[@]}" venv --no-project --clear --seed --python .venv/bin/python "$tools/pip"
  for version in "$(.venv/bin/python -c 'import platform; print(platform.python_version())')" 3.11.2; do
    # pip would read the locks' markers for its own Python, whatever version it is told.
    "${uv[@]}" pip compile --no-deps --python-version "$version" "${locks[@]}" -o "$tools/pip/$version.txt"
    "$tools/pip/bin/pip" download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
      --python-version "$version" --dest "$tools/wheels" -r "$tools/pip/$version.txt"
  done
  cat "${locks[@]}" .venv/pyvenv.cfg >"$tools/wheels/locks"
fi
