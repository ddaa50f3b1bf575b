"""The SDK's own client for the platform that the environment names. The SDK is imported on first use."""

import os
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeAlias

from pydantic import BaseModel

from specpanel.errors import BadInput, RunStopped
from specpanel.model.sdk import load_sdk

if TYPE_CHECKING:
    from anthropic import AsyncAnthropic, AsyncAnthropicBedrock, AsyncAnthropicVertex

Client: TypeAlias = "AsyncAnthropic | AsyncAnthropicBedrock | AsyncAnthropicVertex"

SETTINGS = ("ANTHROPIC_", "AWS_", "CLOUD_ML_", "GOOGLE_", "ACTIONS_ID_TOKEN_", "SPECPANEL_")


def connect() -> Client:
    """Raises BadInput if credentials or a platform's library are missing."""
    tidy_environment()
    platforms = {"anthropic": _anthropic, "bedrock": _bedrock, "vertex": _vertex}
    name = os.environ.get("SPECPANEL_PROVIDER", "anthropic")
    if name.lower() not in platforms:
        raise BadInput(f"SPECPANEL_PROVIDER is {name!r}. Set it to one of: {', '.join(platforms)}.")
    load_sdk()
    from httpx2 import InvalidURL

    with suppress(InvalidURL):
        client = platforms[name.lower()]()
        if client.base_url.scheme in ("http", "https"):
            return client
    raise BadInput("The model's base URL is not of the form https://host. Check ANTHROPIC_BASE_URL.")


async def probe(model: str, reply: type[BaseModel]) -> None:
    """One token tries credentials, credit, model and reply schema. Raises BadInput or RunStopped."""
    async with connect() as client:
        import anthropic

        from specpanel.model.failures import Setback, explain

        schema = anthropic.transform_schema(reply)
        try:
            async with client.messages.stream(
                model=model_id(client, model),
                max_tokens=1,
                output_config={"effort": "low", "format": {"type": "json_schema", "schema": schema}},
                messages=[{"role": "user", "content": "Hi"}],
                extra_headers={"x-specpanel-seat": "probe"},
            ) as stream:
                if not [event async for event in stream]:
                    raise BadInput(f"{client.base_url.host} is not a Messages API. Check the base URL.")
        except anthropic.AnthropicError as error:
            failure = explain(error, model, uncached_tokens=1)
            if isinstance(failure, Setback):
                failure = RunStopped(f"The model service did not answer ({failure.cause}). Try again later.")
            raise failure from None


def model_id(client: Client, model: str) -> str:
    from anthropic import AsyncAnthropicBedrock

    if isinstance(client, AsyncAnthropicBedrock) and model.startswith("claude-"):
        return f"global.anthropic.{model}"
    return model


def tidy_environment() -> None:
    """Actions passes an unset secret as "", and a pasted one may end in a newline. The SDKs mind both."""
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        if value := os.environ[name].strip():
            os.environ[name] = value
        else:
            del os.environ[name]


def _anthropic() -> Client:
    import anthropic

    from specpanel.model.failures import scrubbed
    from specpanel.model.oidc import github_credentials

    try:
        client = anthropic.AsyncAnthropic(credentials=github_credentials(), max_retries=0)
    except anthropic.AnthropicError as error:
        raise BadInput(f"The model's credentials could not be loaded: {scrubbed(str(error))}.") from None
    key = client.api_key or client.auth_token
    if not key and not client.credentials:
        raise BadInput(
            "There is no key for the model. Set ANTHROPIC_API_KEY (in GitHub Actions, as a secret)."
        )
    if key and not (key.isascii() and key.isprintable()):
        raise BadInput("ANTHROPIC_API_KEY holds characters that no key has. Copy it again.")
    return client


def _bedrock() -> Client:
    _require("boto3", extra="bedrock")
    import boto3  # type: ignore[import-untyped]
    from anthropic import AsyncAnthropicBedrock
    from botocore.exceptions import BotoCoreError, ClientError  # type: ignore[import-untyped]

    try:
        session = boto3.Session(region_name=os.environ.get("AWS_REGION"))
        if not session.region_name:
            raise BadInput("Bedrock needs a region. Set AWS_REGION.")
        if "AWS_BEARER_TOKEN_BEDROCK" not in os.environ and not session.get_credentials():
            raise BadInput("There are no AWS credentials. Log in to AWS, or set AWS_BEARER_TOKEN_BEDROCK.")
    except (BotoCoreError, ClientError) as error:
        raise BadInput(f"The AWS credentials could not be loaded: {error}") from None
    return AsyncAnthropicBedrock(aws_region=session.region_name, max_retries=0)


def _vertex() -> Client:
    _require("google.auth", extra="vertex")
    import google.auth
    from anthropic import AsyncAnthropicVertex
    from google.auth.exceptions import GoogleAuthError
    from google.auth.transport.requests import Request

    try:
        credentials, project = google.auth.default(scopes=["https://www.googleapis.com/auth/cloud-platform"])
        credentials.refresh(Request())  # type: ignore[no-untyped-call]
    except GoogleAuthError as error:
        raise BadInput(f"The Google Cloud credentials could not be used: {error}") from None
    project = os.environ.get("ANTHROPIC_VERTEX_PROJECT_ID", project)
    if not project:
        raise BadInput("Vertex needs a project. Set ANTHROPIC_VERTEX_PROJECT_ID.")
    region = os.environ.get("CLOUD_ML_REGION", "global")
    return AsyncAnthropicVertex(region=region, project_id=project, credentials=credentials, max_retries=0)


def _require(module: str, *, extra: str) -> None:
    if not find_spec(module.partition(".")[0]) or not find_spec(module):
        raise BadInput(
            f"SPECPANEL_PROVIDER={extra} needs more libraries. In specpanel's folder, run "
            f"`bash scripts/install.sh .venv runtime {extra}`, or `pip install '.[{extra}]'`."
        )
