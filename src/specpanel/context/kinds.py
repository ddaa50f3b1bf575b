"""What a file's path says about it."""

import posixpath
import re
from functools import lru_cache
from typing import Literal

Kind = Literal["code", "test", "data", "prose"]

SILOS = {
    "product": "what users need: research, tickets, priorities and the roadmap",
    "engineering": "what can be built: the code, API contracts and technical limits",
    "ops": "what may be run: policy, access, audit, retention and runbooks",
}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PROSE = _words("md mdx markdown mdc rst txt adoc asciidoc org tex")
_CODE = _words(
    "py pyi js jsx mjs cjs ts tsx mts cts vue svelte astro go rs java kt kts scala groovy swift m mm "
    "c h cc cpp cxx hh hpp cs fs vb razor cshtml rb erb php ex exs heex erl hs ml mli clj cljs dart lua "
    "pl pm r jl zig nim sh bash zsh ps1 sql proto graphql prisma sol tf gd elm"
)
_BINARY = _words(
    "png jpg jpeg gif webp avif ico icns bmp tif tiff psd pdf zip gz tgz bz2 xz zst 7z rar tar jar war "
    "whl egg class pyc so dll dylib exe bin o a wasm woff woff2 ttf otf eot mp3 mp4 mov wav ogg webm "
    "sqlite db parquet pkl npy npz pt onnx doc docx xls xlsx ppt pptx mo"
)
_ARCHIVES = _words("archive archives archived _archive .archive")
_NOISE_FOLDERS = _words(
    "node_modules vendor vendored third_party third-party thirdparty bower_components site-packages "
    ".venv venv .yarn .tox .next .idea .mypy_cache .pytest_cache .ruff_cache __pycache__ "
    "dist generated __generated__ __snapshots__"
)
_NOISE_NAME = re.compile(
    r"\.(?:lock|lockb|map|snap|svg|log|tsbuildinfo|pbxproj|min\.js|min\.css)\Z|[.-]lock\.(?:json|ya?ml|hcl)\Z"
    r"|(?:\.pb\.(?:go|cc|h)|_pb2(?:_grpc)?\.pyi?|\.(?:g|freezed)\.dart|\.designer\.cs|[._]gen(?:erated)?\.\w+)\Z"
    r"|^(?:go\.sum|npm-shrinkwrap\.json|package\.resolved|zz_generated.*|(?:licen[cs]e|copying)(?:\.md|\.txt)?)\Z"
)
_SECRET_FOLDERS = _words(".ssh .aws .gnupg .kube .secrets .git")
_SECRET_NAME = re.compile(
    r"\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars|tfvars\.json|tfstate|tfstate\.backup|secrets?)\Z"
    r"|^(?:\.env[._-]|\.envrc|\.dev\.vars|id_(?:rsa|dsa|ecdsa|ed25519)|[._]netrc|\.npmrc|\.pypirc|\.pgpass"
    r"|\.htpasswd|\.dockercfg|\.git-credentials|kubeconfig\Z)"
)
_SECRET_DATA = re.compile(
    r"(?:^|/)(?:secrets?/|credentials?/|client_secret|service[_-]?account)"
    r"|(?:^|[/._-])(?:secrets?|credentials?|passwords?|api[_-]?keys?)(?:\.[\w-]+)*\Z"
)
_TEST = re.compile(
    r"(?:^|[/._-])(?:[Tt]ests?|__tests__|e2e|testdata|fixtures?|__mocks__|mocks?|conftest)[/._-]"
    r"|[._]spec\.\w+\Z|[a-z]Tests?[/.]"
)
_SILO_WORDS = {
    "ops": re.compile(
        r"(?<![a-z])(?:ops|devops|operations?|sre|polic(?:y|ies)|runbooks?|playbooks?|on-?call|security|compliance"
        r"|audit|legal|privacy|retention|incidents?|postmortems?|slos?|infra|infrastructure|deploy(?:ments?)?"
        r"|terraform|helm|k8s|workflows|dockerfile|compose|betrieb|richtlinien?|datenschutz|sicherheit)(?![a-z])"
        r"|运维|安全|合规|政策|運用|規程|セキュリティ"
    ),
    "product": re.compile(
        r"(?<![a-z])(?:product|research|roadmap|tickets?|prds?|customers?|interviews?|personas?|surveys?|feedback"
        r"|ux|marketing|pricing|vision|backlog|stories|requirements|specs?|plans|produkt|kunden)(?![a-z])"
        r"|产品|需求|调研|製品|要件|調査"
    ),
    "engineering": re.compile(r"(?<![a-z])(?:engineering|eng|architecture|adrs?|api|technik)(?![a-z])"),
}


def suffix(path: str) -> str:
    stem, _, ending = path.rpartition("/")[2].rpartition(".")
    return ending.lower() if stem else ""


def kind(path: str) -> Kind:
    ending = suffix(path)
    if ending in _PROSE:
        return "prose"
    if _TEST.search(path):
        return "test"
    return "code" if ending in _CODE else "data"


def silo(path: str) -> str:
    """The default delegate whose knowledge this is. The outermost folder that says so decides."""
    file_kind = kind(path)
    if file_kind in ("code", "test") and suffix(path) != "tf":
        return "engineering"
    for part in path.lower().split("/"):
        for name, words in _SILO_WORDS.items():
            if words.search(part):
                return name
    return "engineering"


def is_binary(path: str) -> bool:
    return suffix(path) in _BINARY


def is_noise(path: str) -> bool:
    """Archives, lock files, and vendored or generated files."""
    folder, _, name = path.lower().rpartition("/")
    # Below the top, code in a folder of this name is usually code that archives things.
    if _within(folder, _ARCHIVES) and (folder.split("/")[0] in _ARCHIVES or suffix(name) not in _CODE):
        return True
    return _within(folder, _NOISE_FOLDERS) or _NOISE_NAME.search(name) is not None


def is_secret(path: str) -> bool:
    """Code and documents about secrets are fine; data files named after them are not."""
    path = path.lower()
    folder, _, name = path.rpartition("/")
    if _within(folder, _SECRET_FOLDERS) or _SECRET_NAME.search(name):
        return True
    ending = suffix(name)
    holds_data = ending == "txt" or not (ending in _CODE or ending in _PROSE)
    return holds_data and _SECRET_DATA.search(path) is not None


def is_derived(path: str, spec_path: str) -> bool:
    """The spec itself, or what spec-kit, OpenSpec and Kiro write from it."""
    folder, name = posixpath.split(spec_path)
    if not spec_path or not path.startswith(f"{folder}/" if folder else ""):
        return False
    sibling = path.removeprefix(folder).removeprefix("/").lower()
    return (
        path == spec_path
        or sibling in ("plan.md", "tasks.md")
        or (name == "spec.md" and sibling in ("data-model.md", "quickstart.md", "checklists/requirements.md"))
        or (".kiro/" in spec_path and (name, sibling) == ("requirements.md", "design.md"))
    )


@lru_cache(maxsize=4096)
def _within(folder: str, names: frozenset[str]) -> bool:
    return not names.isdisjoint(folder.split("/"))
