"""Takes the place of specpanel's entry point, to show what the action and the workflow hand to it.

Appends its environment to STAND_IN_LOG. The gate finds two jobs, and STAND_IN_FAILS names a mode that fails.
"""

import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from specpanel.model.sdk import finish_install

finish_install()
mode = os.environ.get("SPECPANEL_MODE", "all")
seen = {**os.environ, "mode": mode, "argv": sys.argv[1:], "isolated": sys.flags.isolated}
seen["extras"] = [name for name in ("boto3", "google") if find_spec(name)]
with Path(os.environ["STAND_IN_LOG"]).open("a") as log:
    log.write(json.dumps(seen) + "\n")
with Path(os.environ["GITHUB_OUTPUT"]).open("a") as outputs:
    outputs.write(f"jobs={os.environ.get('STAND_IN_JOBS', '[1, 2]')}\n")
    outputs.writelines(
        f"{name}={mode}-{name}\n" for name in ("outcome", "edits", "open-disputes", "cost", "report-url")
    )
sys.exit(3 if mode == os.environ.get("STAND_IN_FAILS") else 0)
