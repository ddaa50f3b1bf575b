"""Every setting, with its default. The JSON Schema and the reference page are made from this."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from specpanel.frozen import Frozen

CONFIG_PATH = ".github/specpanel.yml"
BYTES_PER_TOKEN = 4  # in usual text, for budgets and estimates
PANEL_SIZE = 5

Scope = Literal["global", "branch", "working", "none"]
RouteChoice = Literal["auto", "central", "delegates"]
Severity = Literal["high", "medium", "low"]
LensClass = Literal["technical", "market", "inquiring", "creative"]

_NAME = r"^[a-z][a-z0-9_-]{0,29}$"  # Seat names end up in file names and commands.
_LOGIN = r"^@?[A-Za-z0-9][A-Za-z0-9_-]*$"
_REPOSITORY = r"^[A-Za-z0-9_-]+/([A-Za-z0-9._-]+|\*)$"
PATTERN_ADVICE = {
    _NAME: "is not a valid name. Use up to 30 small letters, digits, - or _, starting with a letter.",
    _LOGIN: "is not a GitHub login. List people one by one; teams are not looked up.",
    _REPOSITORY: "is not a repository. Write owner/repo or owner/*.",
}

Name = Annotated[str, StringConstraints(pattern=_NAME)]
Login = Annotated[str, StringConstraints(pattern=_LOGIN)]
Repository = Annotated[str, StringConstraints(pattern=_REPOSITORY)]


class Section(Frozen):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Budget(Section):
    run: float = Field(5, gt=0, description="Hard stop for one run, in USD.")
    pull_request: float = Field(20, gt=0, description="Hard stop for all runs on one pull request, in USD.")
    tokens: int = Field(2_000_000, gt=0, description="Hard stop for one run on models with no known price.")


class Models(Section):
    panel: str = Field(
        "claude-opus-5-6", min_length=1, description="Model for lenses, delegates, editor and skeptics."
    )
    support: str = Field(
        "claude-sonnet-5-6", min_length=1, description="Model for scout, synthesizer, report and grouping."
    )


class Context(Section):
    scope: Scope = Field("global", description="Where sources are looked for.")
    budget: int = Field(60_000, gt=0, description="Tokens of sources in one prompt, at 4 bytes a token.")
    include: tuple[str, ...] = Field((), description="Globs of files that are always read.")
    exclude: tuple[str, ...] = Field((), description="Globs of files that are never read.")


class CustomLens(Section):
    persona: str = Field(min_length=1, description="What the lens looks for, and what it leaves to others.")
    kind: LensClass = Field("inquiring", description="The class that the selection rules count it in.")


class Lenses(Section):
    always: tuple[Name, ...] = Field((), max_length=PANEL_SIZE, description="Lenses that sit on every panel.")
    never: tuple[Name, ...] = Field((), description="Lenses that the scout may not pick.")
    custom: dict[Name, CustomLens] = Field(
        {}, description="The team's own lenses, by name.", json_schema_extra={"additionalProperties": False}
    )


class Delegate(Section):
    concerns: str = Field("", description="What this delegate cares about.")
    sources: tuple[str, ...] = Field(
        min_length=1, description="Globs of its bundle. `owner/repo:glob` reads another repository."
    )
    owners: tuple[Login, ...] = Field(
        (), description="If set, only these logins overrule its hard constraints."
    )


class Config(Section):
    specs: tuple[str, ...] = Field(("plans/**/spec.md",), description="Globs of the files that are specs.")
    deliver: Literal["auto", "commit", "suggest"] = Field(
        "auto", description="How edits reach the pull request. `auto` commits where it can, else suggests."
    )
    approval: Literal["comment", "auto"] = Field(
        "comment", description="`auto` runs without `/approve` for pushes by writers, never for forks."
    )
    commands: Literal["plain", "prefixed"] = Field(
        "plain", description="`prefixed` accepts only the form `/specpanel approve`."
    )
    fail_on: tuple[Literal["questions", "high", "medium", "low"], ...] = Field(
        (), description="Also fail the status on open questions, or on unfixed findings this severe or worse."
    )
    sign_off: bool = Field(False, description="Add a DCO `Signed-off-by` line to the bot's commits.")
    budget: Budget = Field(default_factory=Budget)
    route: RouteChoice = Field("auto", description="Whether delegates sit.")
    votes: Literal[1, 2, 3] = Field(2, description="How many skeptics confirm a finding.")
    models: Models = Field(default_factory=Models)
    context: Context = Field(default_factory=Context)
    lenses: Lenses = Field(default_factory=Lenses)
    delegates: dict[Name, Delegate] = Field(
        {}, description="Two to four delegates, by name.", json_schema_extra={"additionalProperties": False}
    )
    share_with: tuple[Repository, ...] = Field(
        (), description="Repositories (`owner/repo` or `owner/*`) whose reviews may read this one."
    )
