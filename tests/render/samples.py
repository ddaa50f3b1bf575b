"""A made-up review of realistic size, with something in every field."""

from specpanel.config.settings import Config
from specpanel.render.context import Delivered, Place
from specpanel.review.admission import Draft, admit, lettered, pose
from specpanel.review.critique import (
    DIMENSIONS,
    Divergence,
    Point,
    Points,
    Reaction,
    Report,
    Risk,
    Round,
    Score,
    Scores,
    Summary,
    Theme,
    View,
    rank,
)
from specpanel.review.deliberation import Amendment, Deliberation, Objection, Turn
from specpanel.review.desk import Desk
from specpanel.review.edits import Acceptance, Guard, Option, Question, Warrant
from specpanel.review.facts import Fact
from specpanel.review.findings import Attack, FailedAttack, Finding, Validation, tally
from specpanel.review.ledger import Ledger
from specpanel.review.panel import Lens, Member
from specpanel.review.proposal import (
    Conflict,
    Constraint,
    DocumentNote,
    Estimate,
    Framing,
    Intake,
    Proposal,
    Research,
    Seated,
    Wishes,
)
from specpanel.review.remarks import Remark
from specpanel.review.review import Review
from specpanel.review.sources import Bundle, Plan, SourceRef
from specpanel.review.spend import Gap, Spend
from specpanel.review.subject import Subject
from specpanel.spec.anchors import Change
from specpanel.spec.checks import Problem

HUB = "https://hub.example"
COMMIT = "c0ffee" * 6 + "abcd"
PATH = "plans/export/spec.md"
RECORD = "plans/export/deliberations/spec-deliberation.md"
GITHUB = Place(server_url=HUB, repository="acme/app", run_url=f"{HUB}/acme/app/tree/{COMMIT}/runs/export")
TERMINAL = Place(run_url=".specpanel/runs/export", command_prefix="")
COMMITTED = Delivered(
    how="commit",
    url=f"{HUB}/acme/app/commit/{COMMIT}",
    records=((RECORD, f"{HUB}/acme/app/blob/{COMMIT}/{RECORD}"),),
)

LONG = (
    "The draft promises a download that starts quickly and also works for big accounts, but the gateway ends "
    "every request after thirty seconds and caps each response, so the largest customers, who need their "
    "records most at tax time, would get a broken file unless the spec names a threshold above which the "
    "work moves to a background job."
)
SHORT = "Name the threshold above which an export runs in the background."
RULES = [letter * 3 for letter in "abcdefghijklmno"]
SPEC = "# Export my records\n\n## Requirements\n\n" + "".join(f"- Rule {name} holds.\n" for name in RULES)
ROLES = {
    "engineer": "primary",
    "product": "adjacent",
    "devops": "adjacent",
    "security": "challenger",
    "storyteller": "creative",
}


def source(path, bundle, **changes):
    fields = {"blob": "b", "ranges": ((1, 20),), "size": 900, "why": "declared in the config"}
    return SourceRef(path=path, commit=COMMIT, bundle=bundle, **fields | changes)


def fact(ref, quote):
    return Fact(source=ref.name, quote=quote, ref=ref, first_line=3, last_line=4)


LIMIT = fact(source("engineering/architecture.md", "engineering"), "The gateway ends a request after 30 s.")
POLICY = fact(source("policy/access.md", "ops", repository="acme/runbooks"), "Every bulk read is audited.")
OWN = fact(source("src/jobs.py", "engineering", by_author=True), "Workers run as the `service` user.")
INVENTED = Fact(source="product/roadmap.md", quote="Everyone wants XML.")


def proposal():
    conflicts = tuple(
        Conflict(claim=f"Rule {kind}", line=7, kind=kind, text=LONG, fact=LIMIT)
        for kind in ("broken_constraint", "false_claim", "intended_change")
    )
    bundles = (
        Bundle(name="engineering", concerns="limits", sources=(LIMIT.ref, OWN.ref), left_out=("big.sql",)),
        Bundle(name="ops", concerns="least privilege", owners=("olga",), sources=(POLICY.ref,)),
    )
    framing = Framing(problem_type="technical", decision_scope="feature", urgency="none")
    return Proposal(
        run="2027_01_04_export",
        date="2027-01-04",
        subject=Subject(path=PATH, text=SPEC, commit=COMMIT),
        config=Config(),
        wishes=Wishes(add=("security",), docs=("docs/api.md",), feedback=("Mind the audit log.",)),
        scope="global",
        problems=(Problem(rule="vague", line=6, message='"quickly" has no figure.'),),
        plan=Plan(route="delegates", reason="declared", sources=(LIMIT.ref, POLICY.ref)),
        intake=Intake(
            brief="Members download an account's records for a date range, without asking support.",
            documents=(DocumentNote(source="docs/api.md", summary=LONG),),
            framing=framing,
        ),
        research=Research(
            stack="Python and a sharded store.",
            modules=("src/jobs.py",),
            conventions=(SHORT,),
            prior_art=(SHORT,),
            constraints=(Constraint(text=SHORT, fact=INVENTED),),
            conflicts=conflicts,
            unverified=(SHORT,),
        ),
        lenses={n: Lens(kind="technical", focus="the long run", persona="") for n in (*ROLES, "data", "seo")},
        panel=tuple(Member(lens=lens, role=role, why=SHORT) for lens, role in ROLES.items()),
        balance=LONG,
        route="delegates",
        route_reason="The config declares delegates.",
        delegates=(
            Seated(bundle=bundles[0], unique_fact=LIMIT),
            Seated(bundle=bundles[1], unique_fact=POLICY),
        ),
        notes=("The spec has one image, which is not read.",),
        estimate=Estimate(usd=(1.2, 2.6), tokens=(200_000, 400_000), minutes=(4, 9)),
    )


def view(lens, number):
    points = tuple(
        Point(
            id=f"{lens}-{number}-{kind}",
            lens=lens,
            round=number,
            kind=kind,
            text=LONG,
            continues=f"{lens}-{number - 1}-{kind}" if number > 1 and kind != "risk" else "",
        )
        for kind in ("strength", "weakness", "risk", "suggestion")
    )
    score = Score(reason="The limits are real.", score=2 if (lens, number) == ("security", 3) else 4)
    return View(
        lens=lens,
        round=number,
        position=LONG,
        points=points,
        scores=Scores(**dict.fromkeys(DIMENSIONS, score)),
        confidence="Medium",
        confidence_reason="The spec is thin.",
        reactions=(Reaction(peer="product", text=SHORT),) * (number > 1),
        changelog=SHORT * (number > 1),
    )


def critique():
    rounds = [
        Round(number=n, views=tuple(view(lens, n) for lens in ROLES if (lens, n) != ("devops", 2)))
        for n in (1, 2, 3)
    ]

    def claim(kind, lenses):
        return Points(rounds).claim(LONG, [f"{lens}-3-{kind}" for lens in [*ROLES][:lenses]])

    split = (Divergence(topic="Threshold", sides=(claim("risk", 1), claim("risk", 2)), trade_off=LONG),)
    agreed = (claim("weakness", 4), claim("risk", 3))
    summary = Summary(
        consensus=agreed,
        divergence=split,
        tensions=agreed,
        recommendations=rank(claim("suggestion", lenses) for lenses in (5, 4, 3, 3, 2)),
        gaps=(SHORT,),
    )
    report = Report(
        executive_summary=" ".join([LONG] * 4),
        consensus=agreed,
        divergence=split,
        strengths=(Theme(theme="Scope", **dict(claim("strength", 3))),),
        weaknesses=(Theme(theme="Trust", **dict(claim("weakness", 1))),),
        risks=(Risk(level="high", **dict(claim("risk", 3))),),
    )
    return tuple(held.but(summary=summary) for held in rounds), report


def change(rule, text="is checked before each export"):
    return Change(section="S2", action="replace", anchor=f"{RULES[rule]} holds", text=f"{RULES[rule]} {text}")


def ledger():
    desk, book = Desk(base=SPEC, seen=()), Ledger(base=SPEC)
    accepted = tuple(Acceptance(delegate=name, round=2, basis=LONG) for name in ("engineering", "ops"))
    lenses = Warrant(lenses={"engineer": 3, "product": 3, "security": 2})
    drafts = [
        *[
            ("delegates", Warrant(facts=(f,), acceptances=accepted), ())
            for f in (LIMIT, POLICY, OWN, INVENTED)
        ],
        ("editor", lenses, ("R1",)),
        ("editor", lenses.but(facts=(LIMIT, POLICY)), ()),
        ("skeptics", Warrant(votes=3), ("F1",)),
        ("skeptics", Warrant(votes=2), ("F2",)),
        ("editor", lenses, ("R2",)),
        ("editor", Warrant(facts=(INVENTED,)), ("R4",)),
    ]
    for index, (origin, warrant, answers) in enumerate(drafts):
        draft = Draft(origin=origin, change=change(index), reason=LONG, warrant=warrant, answers=answers)
        book = admit(book, desk, draft.but(opinion=answers == ("R2",), reason=SHORT if index % 2 else LONG))
    for index in range(10, 14):
        asked = Question(
            key="", origin="editor", topic=LONG, options=lettered([LONG, SHORT]), recommended="b"
        )
        asked = asked.but(why="No source gives a value.", answers=("R3",) * (index == 10))
        book = pose(book, desk, asked, [[change(index, "lasts a day")], [change(index, "lasts a week")]])
    dispute = Question(
        key="",
        kind="dispute",
        origin="delegates",
        topic="Whose rights does the export worker run with?",
        why="A hard constraint of ops stands against it.",
        facts=(POLICY,),
        options=(Option(name="engineering", label=LONG), Option(name="ops", label=SHORT)),
        guards=(Guard(delegate="ops", owners=("olga",), choice="ops"),),
    )
    book = pose(book, desk, dispute, [[change(14)], []])
    numbers = {"E": iter(range(1, 99)), "Q": iter(range(1, 99))}
    return book.numbered(lambda letter, key: f"{letter}{next(numbers[letter])}")


def deliberation():
    amendment = Amendment(
        edit="A1", author="engineering", version=1, change=change(0), placement=None, reason=LONG
    ).but(facts=(LIMIT,), working="Thirty seconds at the measured rate.")
    objection = Objection(
        id="O1", author="ops", version=1, against=(amendment,), reason=LONG, fact=POLICY, hard=True
    )
    first = Turn(delegate="engineering", round=1, utterance=LONG, stance="amend", version=1)
    turns = (
        first.but(disclosures=(OWN, LIMIT), amendments=(amendment,), refused=(SHORT,), accepts=True),
        first.but(delegate="ops", stance="object", disclosures=(POLICY,), objections=(objection,)),
        first.but(round=2, stance="accept", checked=(LIMIT,), acceptance_basis=SHORT, accepts=True),
    )
    return Deliberation(
        delegates=("engineering", "ops"), turns=turns, objections=(objection,), outcome="escalated"
    )


def validation():
    attack = Attack(
        id="a",
        skeptic=1,
        clause="Rule ggg holds.",
        clause_found=True,
        interpretation=LONG,
        harm=LONG,
        severity="high",
        tightening=change(6),
        needs_author=False,
    )
    findings = [
        Finding(
            title=SHORT, attacks=tuple(attack.but(skeptic=n + 1) for n in range(votes)), needs_author=False
        )
        for votes in (3, 2, 1)
    ]
    failed = (FailedAttack(skeptic=2, text=SHORT),)
    return Validation(
        answered=3, votes_needed=2, grouped=True, findings=tally(findings, 2), failed_attacks=failed
    )


def large_review():
    rounds, report = critique()
    stages = ("critique", "deliberation", "revision", "validation", "report")
    return Review(
        proposal=proposal(),
        stages=stages,
        done=stages,
        rounds=rounds,
        report=report,
        deliberation=deliberation(),
        verdict="The spec now names its limits.",
        validation=validation(),
        ledger=ledger(),
        gaps=(Gap(seat="lens-devops-r2", reason="the reply was cut off"),),
        remarks=(Remark(seat="editor", kind="missing_context", text="The retention policy."),),
        spend=Spend(
            calls=34, usd=1.874, input_tokens=91_000, cache_read_tokens=240_000, output_tokens=38_000
        ),
    )
