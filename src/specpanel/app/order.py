"""One command from one person, with what every handler needs to judge it."""

from collections.abc import Callable
from dataclasses import dataclass

from specpanel.app.arguments import first_word, meant_spec, named_specs
from specpanel.app.commands import Command
from specpanel.app.situation import Situation, SpecFile
from specpanel.app.state import Spec, State
from specpanel.context.paths import is_spec, tidy
from specpanel.errors import BadInput
from specpanel.naming import as_code


class Unfit(BadInput):
    """The command does not apply to this spec. That goes unsaid if it applied to another."""


@dataclass(frozen=True)
class Order:
    state: State
    situation: Situation
    command: Command
    by: str
    at: float

    @property
    def no_specs(self) -> str:
        globs = as_code(self.situation.config.specs)
        return f"This pull request changes no spec. Specs are the files that match {globs}."

    def say(self, command: str) -> str:
        return self.situation.command(command)

    def require_write_access(self) -> None:
        if not self.situation.can_write(self.by):
            raise BadInput(f"{self.say(self.command.name)} needs write access to this repository.")

    def targets(self, arguments: str) -> tuple[list[str], str]:
        """The specs named, or else all of them, and the rest of the arguments."""
        specs = self.situation.specs
        if not specs:
            raise BadInput(self.no_specs)
        named, rest = named_specs(arguments, specs)
        if not named:
            self._require_no_slip(rest)
        return named or list(specs), rest

    def targets_and_words(self) -> tuple[list[str], str]:
        """For a command that takes a sentence, which may well begin with the only spec's milestone."""
        arguments = self.command.arguments
        paths, rest = self.targets(arguments)
        if len(self.situation.specs) == 1 and arguments[:1].isalpha() and "/" not in first_word(arguments):
            rest = arguments if first_word(rest).isalpha() else rest
        return paths, f"{rest} {self.command.more}".strip()

    def only_targets(self, arguments: str) -> list[str]:
        paths, rest = self.targets(arguments)
        if rest:
            raise BadInput(
                f"{self.say(self.command.name)} does not understand `{rest}`. Put it on a line of its own, "
                f"or name a spec: {as_code(self.situation.specs)}."
            )
        return paths

    def for_each(self, paths: list[str], act: Callable[[Spec, SpecFile], str | None]) -> list[str]:
        answers, unfit = [], []
        for path in paths:
            name = f"`{path}`: " if len(self.situation.specs) > 1 else ""
            try:
                if answer := act(self.state.spec(path), self.situation.specs[path]):
                    answers.append(name + answer)
            except Unfit as refusal:
                unfit.append(name + str(refusal))
            except BadInput as refusal:
                answers.append(name + str(refusal))
        return unfit if len(unfit) == len(paths) else answers

    def _require_no_slip(self, arguments: str) -> None:
        """A mistyped name must not turn a command for one spec into a command for all."""
        word, specs = first_word(arguments), self.situation.specs
        if word.endswith(".md") and is_spec(tidy(word), self.situation.config):
            raise BadInput(f"`{word}` is not among this pull request's specs: {as_code(specs)}.")
        if len(specs) > 1 and (meant := meant_spec(arguments, specs)):
            raise BadInput(
                f"There is no spec `{word}`. Did you mean `{meant}`? For all specs, begin with another word."
            )
