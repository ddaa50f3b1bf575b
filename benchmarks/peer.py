"""pr-agent's `review` of a diff that adds a spec, against a model that answers at once."""

import json
import time
from pathlib import Path

from benchmarks.installed import Installed
from benchmarks.measure import Measured, measure
from tests.rig.github.server import Server
from tests.rig.github.wire import Reply

REVIEW = {
    "id": "msg_fake",
    "type": "message",
    "role": "assistant",
    "content": [{"type": "text", "text": "review:\n  key_issues_to_review: []\n  security_concerns: 'No'\n"}],
    "stop_reason": "end_turn",
    "usage": {"input_tokens": 1, "output_tokens": 1},
}


def review(peer: Installed, path: str, spec: str) -> tuple[float, Measured]:
    """The seconds to its first request, and the whole run."""
    interfaces = Path("/proc/self/net/dev").read_text().splitlines()[2:]
    assert [line.split(":")[0].strip() for line in interfaces] == ["lo"], "The peer must have no network."
    lines = spec.splitlines(keepends=True)
    head = f"diff --git a/{path} b/{path}\nnew file mode 100644\n--- /dev/null\n+++ b/{path}\n"
    (peer.home / "pull.diff").write_text(f"{head}@@ -0,0 +1,{len(lines)} @@\n+{'+'.join(lines)}")
    arrivals = []

    def answer(_method, _target, _headers, body):
        arrivals.append(time.monotonic())
        return Reply(REVIEW | {"model": json.loads(body)["model"]})

    server = Server(answer)
    try:
        command = [peer.bin / "pr-agent", "--diff-file", "pull.diff", "review"]
        done = measure(command, _settings(peer, server.url), peer.home)
    finally:
        server.stop()
    assert "PR Reviewer Guide" in done.output, done.output
    return arrivals[0] - done.started, done


def _settings(peer: Installed, url: str) -> dict[str, str]:
    (tokenizers,) = peer.home.glob("venv/lib/*/site-packages/litellm/litellm_core_utils/tokenizers")
    return {
        "ANTHROPIC_API_BASE": url,
        "ANTHROPIC__KEY": "dummy",
        "ANTHROPIC_API_KEY": "dummy",
        "CONFIG__MODEL": "anthropic/claude-sonnet-4-6",
        "CONFIG__FALLBACK_MODELS": "[]",
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "TIKTOKEN_CACHE_DIR": str(tokenizers),
    }
