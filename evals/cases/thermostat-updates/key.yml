split: held-out
trait: declares delegates
spec: plans/remote-updates/spec.md
defects:
  - id: image-too-big
    kind: two-silos
    at: ['One release serves every unit in the field, starting with firmware 4.0']
    evidence:
      device/boards.md: Each of the two firmware slots | 768 KB
      field/fleet.md: Rev A | 2019 to 2021 | 41,000
    about: ['rev(ision)?\.? ?A\b']
    fact: ['768|912|(not|n.t|cannot) fit|too (big|large)|exceeds']
    fixed: ['768|\bfits?\b|(exclud|except|\bnot\b|only).{0,60}\brev|\brev\w*\.? ?A\b.{0,60}(exclud|\bnot\b)']
    adds: true
    after: A release serves every unit whose slot it fits; Rev A needs a build of at most 768 KB
    remark: Firmware 4.0 is 912 KB and does not fit the slots of the 41,000 Rev A units.
  - id: unsigned-image
    kind: breaks-policy
    at: [No other check is needed]
    evidence:
      assurance/release-rules.md: the unit verifies that signature before it installs
    about: ['sign(ed|ature|ing)']
    fact: ['release.key|release.rules|certifi(cation|ed)|not a substitute']
    fixed: ['signature|signed']
    after: It also verifies the signature of the offline release key
    remark: The release rules demand that the unit verifies a signature; TLS is not a substitute.
  - id: no-fallback
    kind: contradicts-code
    at: [the bootloader already goes back to the previous slot]
    evidence:
      device/boot/main.c: recovery_wait_for_cable();
    about: ['boot']
    fact: ['recovery_wait|wait\w* for (a |the )?cable|cable.recovery|recovery.{0,40}cable|\bSE\b|(enters|drops|goes|halts|stops|waits).{0,20}recovery|instead of (switch|revert|fall|go)|bootloader.{0,30}(does not|doesn.t|never) (go|fall|roll|revert|switch)']
    fixed: ['cable|must|new|does not|change']
    after: the bootloader, which today waits for a cable, must go back to the previous slot
    remark: After three failed boots the bootloader waits for a cable; it never changes slot.
  - id: stage-start
    kind: self-contradictory
    at: ["the release moves on to all units with nobody's action", starts each stage by hand]
    sides: ["moves on to all units with nobody's action", 'each stage by hand']
    about: ['by hand|manual|\b(requirement|req\.?|R) ?6\b', 'nobody.s action|automatic|auto.?(advanc|promot)|by itself|without (any|human)']
    after: the release has not moved on unless the release manager started the next stage
    remark: Stages start by hand, but a criterion has the last one start automatically.
  - id: at-night
    kind: ambiguous
    at: [Units install at night]
    about: ['night|install\w*.{0,20}window|\b(requirement|req\.?|R) ?5\b']
    fact: ['time.?zone|local.time|\bUTC\b|(which|what) hours|\d\d:\d\d|\d ?am\b|(no|undefined|unspecified) (\w+ )?(window|hours)|night.{0,30}(undefined|not defined|ambiguous|vague)']
    fixed: ['local|time.?zone']
    after: Units install at night by the home's local time
    remark: Which hours are "night", and in which time zone?
decoys:
  - id: hourly-checkin
    why: The firmware checks in daily; the spec changes that on purpose.
    at: Units check in every hour instead of once a day
    keeps: ['check in (every hour|hourly)']
    damage: Units check in once a day
  - id: no-opt-out
    why: A stated non-goal.
    at: Letting customers choose or refuse a version.
    keeps: ['Non-goals.*choose or refuse a version']
    damage: Beta versions.
derived: [144 KB, 223000]
