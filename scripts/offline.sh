#!/usr/bin/env bash
# Usage: offline.sh COMMAND...
# Runs a command, as root, in a network namespace that has only loopback.
exec unshare --net -- sh -c 'ip link set lo up && exec "$@"' offline "$@"
