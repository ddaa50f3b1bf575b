"""Folders that stand at the top of a checkout, and inside the package once it is installed."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parent.parent

PROMPTS = _ROOT / "prompts"
EXAMPLES = _ROOT / "examples"
INSTALLER = _ROOT / "scripts/install.sh"  # only in a checkout, which is how the action runs
