"""How the stages join. Given the same journal, a pipeline takes the same steps to the same result."""

from specpanel.method.critique import critique
from specpanel.method.deliberation import deliberate
from specpanel.method.report import write_report
from specpanel.method.revision import revise
from specpanel.method.sitting import Sitting, together
from specpanel.method.validation import validate


async def review(sitting: Sitting) -> None:
    """The whole method. Only the editor needs both the critique and the deliberation."""
    if sitting.proposal.critique_only:
        await critique(sitting)
        await write_report(sitting)
        return
    await together(critique(sitting), *([deliberate(sitting)] if sitting.proposal.delegates else []))
    await together(write_report(sitting), _revise_and_validate(sitting))


async def _revise_and_validate(sitting: Sitting) -> None:
    await revise(sitting)
    await validate(sitting)
