"""Keyless access from GitHub Actions: the job's identity token is exchanged for one of Anthropic's."""

import os

import httpx2
from anthropic import RetryableError, WorkloadIdentityCredentials

from specpanel.errors import BadInput

AUDIENCE = "https://api.anthropic.com"
OTHER_CREDENTIALS = {
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "ANTHROPIC_PROFILE",
    "ANTHROPIC_IDENTITY_TOKEN",
    "ANTHROPIC_IDENTITY_TOKEN_FILE",
}


def github_credentials() -> WorkloadIdentityCredentials | None:
    """None leaves the choice to the SDK."""
    env = os.environ
    if "ANTHROPIC_FEDERATION_RULE_ID" not in env or OTHER_CREDENTIALS & env.keys():
        return None
    if "ANTHROPIC_ORGANIZATION_ID" not in env:
        raise BadInput("Keyless access needs ANTHROPIC_ORGANIZATION_ID beside ANTHROPIC_FEDERATION_RULE_ID.")
    if not {"ACTIONS_ID_TOKEN_REQUEST_URL", "ACTIONS_ID_TOKEN_REQUEST_TOKEN"} <= env.keys():
        raise BadInput("Keyless access needs GitHub's identity token. Give the job `id-token: write`.")
    return WorkloadIdentityCredentials(
        identity_token_provider=_fresh_token,
        federation_rule_id=env["ANTHROPIC_FEDERATION_RULE_ID"],
        organization_id=env["ANTHROPIC_ORGANIZATION_ID"],
        service_account_id=env.get("ANTHROPIC_SERVICE_ACCOUNT_ID"),
        workspace_id=env.get("ANTHROPIC_WORKSPACE_ID"),
    )


def _fresh_token() -> str:
    """GitHub's token lasts five minutes, which a run outlasts."""
    url = httpx2.URL(os.environ["ACTIONS_ID_TOKEN_REQUEST_URL"]).copy_add_param("audience", AUDIENCE)
    headers = {"authorization": f"Bearer {os.environ['ACTIONS_ID_TOKEN_REQUEST_TOKEN']}"}
    try:
        return str(httpx2.get(url, headers=headers).raise_for_status().json()["value"])
    except httpx2.HTTPError as error:
        raise RetryableError("GitHub gave no identity token") from error
