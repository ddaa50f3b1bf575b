import asyncio
import json
import sys

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from specpanel.errors import BadInput, RunStopped
from specpanel.model.connect import connect, probe
from specpanel.review.spend import Gap
from tests.model.caller import MODEL
from tests.rig.messages import KEY, Reply, in_turn
from tests.rig.messages_platforms import ACTIONS_TOKEN, AWS_ACCESS_KEY


@pytest.mark.parametrize(
    ("env", "says"),
    [
        ({"ANTHROPIC_API_KEY": "", "ANTHROPIC_FEDERATION_RULE_ID": ""}, "no key for the model"),
        ({"ANTHROPIC_API_KEY": "sk-ant-wrong"}, "turned down the credentials"),
        ({"ANTHROPIC_API_KEY": f"“{KEY}”"}, "Copy it again"),
        ({"ANTHROPIC_API_KEY": "", "ANTHROPIC_PROFILE": "missing"}, "could not be loaded"),
        ({"ANTHROPIC_BASE_URL": "127.0.0.1"}, "ANTHROPIC_BASE_URL"),
        ({"ANTHROPIC_BASE_URL": "http://127.0.0.1:port"}, "ANTHROPIC_BASE_URL"),
        ({"SPECPANEL_PROVIDER": "bedrok"}, "one of: anthropic, bedrock, vertex"),
    ],
)
def test_a_wrong_setting_is_named_and_leaves_no_gap(fake, caller, setenv, env, says):
    setenv(**env)
    with pytest.raises(BadInput, match=says) as raised:
        caller.ask()

    assert KEY not in str(raised.value) and caller.journal.names() == []


def test_empty_variables_are_unset_and_a_pasted_key_may_end_in_a_newline(fake, caller, setenv):
    setenv(ANTHROPIC_API_KEY=f"{KEY}\r\n", ANTHROPIC_AUTH_TOKEN="", SPECPANEL_PROVIDER="")
    assert caller.ask().reply

    setenv(ANTHROPIC_BASE_URL="")
    assert connect().base_url.host == "api.anthropic.com"


def test_the_self_test(fake, setenv):
    asyncio.run(probe(MODEL, Gap))
    assert fake.requests[0].usage["output_tokens"] == 1
    assert fake.requests[0].schema["title"] == "Gap"

    with pytest.raises(BadInput, match="does not know the model opus"):
        asyncio.run(probe("opus", Gap))
    fake.script = in_turn(Reply(status=529))
    with pytest.raises(RunStopped, match="Try again later"):
        asyncio.run(probe(MODEL, Gap))
    setenv(ANTHROPIC_API_KEY="")
    with pytest.raises(BadInput, match="ANTHROPIC_API_KEY"):
        asyncio.run(probe(MODEL, Gap))


@pytest.fixture
def keyless(fake, setenv):
    setenv(
        ANTHROPIC_API_KEY="",
        ANTHROPIC_FEDERATION_RULE_ID="fdrl_dummy",
        ANTHROPIC_ORGANIZATION_ID="dummy-organization",
        ACTIONS_ID_TOKEN_REQUEST_URL=f"{fake.url}/github/id-token?api-version=2.0",
        ACTIONS_ID_TOKEN_REQUEST_TOKEN=ACTIONS_TOKEN,
    )


def test_each_exchange_uses_a_fresh_github_token(fake, caller, keyless):
    fake.token_seconds = 1
    fake.script = in_turn("{", {"confidence": "Low", "points": []})
    assert caller.ask().reply

    asked, exchanged = fake.token_requests[::2], fake.token_requests[1::2]
    assert asked[0][0].endswith("?api-version=2.0&audience=https%3A%2F%2Fapi.anthropic.com")
    assert [json.loads(body)["assertion"] for _, body in exchanged] == ["identity-1", "identity-3"]


def test_a_key_wins_over_keyless_access(fake, caller, keyless, setenv):
    setenv(ANTHROPIC_API_KEY=KEY)

    assert caller.ask().reply and fake.token_requests == []


@pytest.mark.parametrize(
    ("env", "kind", "says"),
    [
        ({"ACTIONS_ID_TOKEN_REQUEST_URL": ""}, BadInput, "id-token: write"),
        ({"ANTHROPIC_ORGANIZATION_ID": ""}, BadInput, "ANTHROPIC_ORGANIZATION_ID"),
        ({"ACTIONS_ID_TOKEN_REQUEST_TOKEN": "expired"}, RunStopped, "GitHub gave no identity token"),
    ],
)
def test_keyless_access_that_cannot_work_says_why(caller, keyless, setenv, env, kind, says):
    setenv(**env)
    with pytest.raises(kind, match=says):
        caller.ask()


@pytest.mark.parametrize(
    "credentials",
    [
        {"AWS_BEARER_TOKEN_BEDROCK": KEY},
        {"AWS_BEARER_TOKEN_BEDROCK": "", "AWS_ACCESS_KEY_ID": AWS_ACCESS_KEY, "AWS_SECRET_ACCESS_KEY": "x"},
    ],
)
def test_bedrock_gets_its_own_model_id(fake, caller, setenv, credentials):
    setenv(SPECPANEL_PROVIDER="bedrock", ANTHROPIC_BEDROCK_BASE_URL=fake.url, **credentials)
    with pytest.raises(BadInput, match="AWS_REGION"):
        caller.ask()
    setenv(AWS_REGION="eu-west-1")

    assert caller.ask().reply
    assert fake.requests[0].model == f"global.anthropic.{MODEL}"


def test_vertex_with_a_service_account(fake, caller, setenv, tmp_path):
    key = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {
        "type": "service_account",
        "project_id": "dummy",
        "client_email": "dummy@example.invalid",
        "private_key": key.decode(),
        "token_uri": f"{fake.url}/google/token",
    }
    file = tmp_path / "account.json"
    setenv(SPECPANEL_PROVIDER="vertex", ANTHROPIC_VERTEX_BASE_URL=fake.url)
    setenv(GOOGLE_APPLICATION_CREDENTIALS=str(file))
    with pytest.raises(BadInput, match="Google Cloud credentials"):
        caller.ask()
    file.write_text(json.dumps(account))

    assert caller.ask().reply
    assert fake.requests[0].path.startswith("/projects/dummy/locations/global/")


@pytest.mark.parametrize(("provider", "module"), [("bedrock", "boto3"), ("vertex", "google.auth")])
def test_a_missing_extra_is_named(setenv, monkeypatch, provider, module):
    monkeypatch.setitem(sys.modules, module, None)
    setenv(SPECPANEL_PROVIDER=provider)
    with pytest.raises(BadInput, match=f"runtime {provider}"):
        connect()
