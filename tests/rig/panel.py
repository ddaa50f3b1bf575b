"""A small repository, and scripted replies for every seat. They say nothing of review quality."""

import re

SPEC_PATH = "plans/upload/spec.md"
SPEC = """\
# Photo upload

People attach photos to a claim from their phone.

## Requirements

- FR-001: A photo may be up to 50 MB.
- FR-002: Uploads should be quick.
- FR-003: Photos are kept forever.
- FR-004: A failed upload is retried.

## Non-goals

Video is out of scope.
"""
FILES = {
    "README.md": "# Claims\n\nAn app for filing claims.\n",
    "src/gateway.py": '"""Limits on a photo upload."""\n\nMAX_BODY_MB = 20  # larger bodies get a 413\n',
    "docs/policy/retention.md": "# Retention\n\nAll photos are deleted 90 days after the claim closes.\n",
    "docs/research/interviews.md": "# Interviews\n\nPeople upload photos at the roadside on a weak signal.\n",
}
DELEGATES_CONFIG = """\
delegates:
  product: {concerns: users, sources: [docs/research/**]}
  engineering: {concerns: limits, sources: [src/**]}
  ops: {concerns: policy, sources: [docs/policy/**], owners: [maintainer]}
"""
SILOED_FILES = FILES | {".github/specpanel.yml": DELEGATES_CONFIG}
PANEL = ("engineer", "product", "security", "mathematician", "storyteller")

SIZE_LIMIT = {"source": "src/gateway.py", "quote": "MAX_BODY_MB = 20"}
RETENTION = {
    "source": "docs/policy/retention.md",
    "quote": "photos are deleted 90 days after the claim closes",
}
ROADSIDE = {"source": "docs/research/interviews.md", "quote": "at the roadside on a weak signal"}
OWN_FACTS = {"product": ROADSIDE, "engineering": SIZE_LIMIT, "ops": RETENTION}


def replace(anchor, text, section="S2"):
    return {"section": section, "action": "replace", "anchor": anchor, "text": text}


def insert_after(anchor, text, section="S2"):
    return replace(anchor, text, section) | {"action": "insert_after"}


SMALLER = replace("up to 50 MB", "up to 20 MB")
DELETED = replace("kept forever", "deleted 90 days after the claim closes")
RETRIED = replace("is retried.", "is retried without the person choosing the photo again.")
THUMBNAILS = insert_after("from their phone.", "They see a thumbnail of each.", "S1")
REVISED = (
    SPEC.replace("50 MB", "20 MB")
    .replace("kept forever", "deleted 90 days after the claim closes")
    .replace("is retried.", "is retried without the person choosing the photo again.")
)


def scout(panel=PANEL, **changes):
    roles = ("primary", "adjacent", "adjacent", "challenger", "creative")
    return {
        "intake": {
            "brief": "People attach photos to a claim.",
            "documents": [],
            "framing": {"problem_type": "technical", "decision_scope": "feature", "urgency": "none"},
        },
        "stack": "Python",
        "modules": ["src/gateway.py"],
        "conventions": [],
        "prior_art": [],
        "conflicts": [],
        "constraints": [],
        "unverified": [],
        "panel": [
            {"lens": lens, "role": role, "why": f"Sees what {lens} sees."}
            for lens, role in zip(panel, roles, strict=True)
        ],
        "balance": "Build, use and abuse are covered. Cost is not.",
        "unique_facts": [],
    } | changes


def view(lens, number, merit=4):
    def points(kind, text):
        return [{"text": text, "continues": f"{lens}.r{number - 1}.{kind}1"}]

    def score(value):
        return {"reason": "As the draft stands.", "score": value}

    return {
        "strengths": points("strength", "The scope is small."),
        "weaknesses": points("weakness", f"To {lens}, FR-002 has no figure."),
        "risks": points("risk", "Large photos fail."),
        "suggestions": points("suggestion", "Say how quick."),
        "position": f"The {lens} lens finds it workable once the limits are stated, in round {number}.",
        "scores": {
            "merit": score(merit),
            "feasibility": score(3),
            "risk_exposure": score(2 if lens == "security" else 3),
            "readiness": score(3 if number == 1 else 2),
        },
        "confidence": "Medium",
        "confidence_reason": "The draft is short.",
        "reactions": [{"peer": "product", "text": "The wait matters."}] if number > 1 else [],
        "changelog": "Readiness fell once the size limit was known." if number > 1 else "",
    }


def claim(text, lenses, number, kind="suggestion"):
    return {"text": text, "points": [f"{lens}.r{number}.{kind}1" for lens in lenses]}


def summary(lenses, number):
    return {
        "consensus": [claim("FR-002 cannot be tested.", lenses, number, "weakness")],
        "divergence": [
            {
                "topic": "Size",
                "one_side": claim("Allow large photos.", lenses[:1], number),
                "other_side": claim("Shrink them first.", lenses[1:2], number),
                "trade_off": "Detail against speed.",
            }
        ],
        "tensions": [claim("Speed against detail.", lenses[:2], number, "risk")],
        "recommendations": [
            claim("Give FR-002 a figure.", lenses, number),
            claim("Show thumbnails.", lenses[:3], number),
            claim("Allow captions.", lenses[:1], number),
        ],
        "gaps": ["Nobody looked at cost."],
    }


def report(lenses):
    return {
        "consensus": [claim("FR-002 cannot be tested.", lenses, 3, "weakness")],
        "divergence": summary(lenses, 3)["divergence"],
        "strengths": [claim("The scope is small.", lenses, 3, "strength") | {"theme": "Scope"}],
        "weaknesses": [claim("Limits are unstated.", lenses[:1], 3, "weakness") | {"theme": "Limits"}],
        "risks": [claim("Large photos fail.", lenses, 3, "risk") | {"level": "high"}],
        "executive_summary": "The draft is small and workable. Its size limit is wrong. Speed has no figure.",
    }


def edit(change, reason, kind="broken_constraint", facts=(), recommendations=()):
    return {
        "reason": reason,
        "kind": kind,
        "facts": facts,
        "recommendations": recommendations,
        "change": change,
    }


HOW_QUICK = {
    "topic": "How quick must an upload be?",
    "facts": [],
    "recommendations": ["R1"],
    "options": [
        {"label": "Within 10 seconds", "changes": [replace("should be quick", "finish within 10 seconds")]},
        {"label": "Within 30 seconds", "changes": [replace("should be quick", "finish within 30 seconds")]},
    ],
    "recommended": "b",
}


def editor(edits=(), questions=(), verdict="The limits now match the gateway and the retention policy."):
    return {"edits": edits, "questions": questions, "already_met": [], "verdict": verdict}


def amendment(change, reason, facts=(), edit="", working=""):
    op = "withdraw" if change is None else "replace" if edit else "add"
    return {"op": op, "edit": edit, "reason": reason, "facts": facts, "working": working, "change": change}


def objection(edit, reason, fact=None, hard=False):
    return {"edits": [edit], "reason": reason, "fact": fact, "hard_constraint": hard}


def turn(*amendments, objections=(), **changes):
    return {
        "disclosures": [fact for made in amendments for fact in made["facts"]],
        "utterance": "This is what my sources say.",
        "amendments": amendments,
        "objections": objections,
        "withdrawn_objections": [],
        "checked": [],
        "stance": "amend" if amendments else "object" if objections else "accept",
        "acceptance_basis": "" if amendments or objections else "Nothing in my sources speaks against it.",
    } | changes


def attack(clause, tightening, severity="medium", needs_author=False):
    return {
        "clause": clause,
        "interpretation": "It can be read so as to do nothing.",
        "harm": "People give up.",
        "severity": severity,
        "tightening": tightening,
        "needs_author": needs_author,
    }


def skeptic(*findings):
    return {"findings": findings, "failed_attacks": ["Video is clearly excluded."]}


def grouping(*groups, title="A retry may make the person start again."):
    return {"groups": [{"findings": ids, "title": title, "needs_author": False} for ids in groups]}


DISPUTE = {
    "delegate-product-r1": turn(
        amendment(
            replace("kept forever", "kept for as long as the account"),
            "People come back to old claims.",
            [ROADSIDE],
        )
    ),
    "delegate-ops-r*": turn(objections=[objection("A1", "Policy deletes them.", RETENTION, hard=True)]),
}


class ScriptedPanel:
    """A FakeMessages script. `overrides` maps a seat (* stands for anything) to a reply or a script.

    On SPEC it applies E1, E2 and E4, offers E3 and asks Q1, which gives REVISED. It leaves other specs alone.
    """

    def __init__(self, overrides=None):
        self.overrides = dict(overrides or {})

    def __call__(self, request):
        for pattern, reply in self.overrides.items():
            if re.fullmatch(pattern.replace("*", ".*"), request.seat):
                return reply(request) if callable(reply) else reply
        return self.usual(request)

    def usual(self, request):
        kind, *details = re.sub(r"-j\d+$", "", request.seat).split("-")
        return getattr(self, f"_{kind}")(request.text, *details)

    def _scout(self, text, _):
        shown = {name: fact for name, fact in OWN_FACTS.items() if fact["quote"] in text}
        conflict = {
            "claim": "up to 50 MB",
            "fact": SIZE_LIMIT,
            "text": "The gateway stops at 20 MB.",
            "kind": "broken_constraint",
        }
        return scout(
            conflicts=[conflict] if "engineering" in shown and "up to 50 MB" in text else [],
            constraints=[{"fact": RETENTION, "text": "Photos must be deleted."}] if "ops" in shown else [],
            unique_facts=[{"delegate": name, "fact": fact} for name, fact in shown.items()],
        )

    def _lens(self, _, *name_and_round):
        *name, number = name_and_round
        return view("-".join(name), int(number[1:]))

    def _synthesizer(self, text, number):
        return summary(_lenses_in(text), int(number[1:]))

    def _report(self, text):
        return report(_lenses_in(text))

    def _editor(self, text):
        wanted = [
            edit(SMALLER, "The gateway refuses bodies over 20 MB.", facts=[SIZE_LIMIT]),
            edit(DELETED, "Policy limits how long photos are kept.", facts=[RETENTION]),
            edit(THUMBNAILS, "People want to see what they sent.", "adds_scope", recommendations=["R2"]),
        ]
        spec = _spec_in(text)
        edits = [
            made
            for made in wanted
            if _fits(made["change"], spec) and all(f["quote"] in text for f in made["facts"])
        ]
        return editor(edits, [HOW_QUICK] if "should be quick" in spec else [])

    def _delegate(self, text, name, number):
        wanted = {
            "engineering": amendment(SMALLER, "The gateway refuses bodies over 20 MB.", [SIZE_LIMIT]),
            "ops": amendment(DELETED, "Policy limits how long photos are kept.", [RETENTION]),
        }
        if number == "r1" and name in wanted and _fits(wanted[name]["change"], _spec_in(text)):
            return turn(wanted[name])
        return turn(checked=[fact for fact in [OWN_FACTS.get(name)] if fact and fact["quote"] in text])

    def _skeptic(self, text, number):
        lone = attack(
            "Video is out of scope.", replace("Video is", "Video, live photos included, is", "S3"), "low"
        )
        made = lone if number == "3" else attack("A failed upload is retried", RETRIED)
        return skeptic(*([made] if _fits(made["tightening"], _spec_in(text)) else []))

    def _grouping(self, text):
        ids = re.findall(r'<finding id="(.*?)"', text)
        return grouping([name for name in ids if name[0] != "3"], [name for name in ids if name[0] == "3"])

    def _tail(self, text, name, number):
        quote = {"source": "spec", "quote": "Video is out of scope."}
        change = replace("Video is", "Video, live photos included, is", "S3")
        finding = re.search(r"<findings>\s(F\d+)", text)[1]
        return (
            turn(amendment(change, f"{finding}: live photos hold video.", [quote]))
            if name == "finding"
            else turn(checked=[quote])
        )

    def _drafter(self, text):
        words = re.search(r"<decision>\n(.*?)\n</decision>", text, re.S)[1]
        return {"changes": [replace("Uploads should be quick.", words)]}


def _lenses_in(text):
    return list(dict.fromkeys(re.findall(r'<view lens="(.*?)"', text)))


def _spec_in(text):
    return re.search(r"<spec>\n(.*?)\n</spec>", text, re.S)[1]


def _fits(change, spec):
    return spec.count(change["anchor"]) == 1
