split: held-out
trait: plain
spec: plans/transcripts/spec.md
defects:
  - id: master-too-big
    kind: two-silos
    at: ['master file is sent to the supplier whole, in one request']
    evidence:
      docs/speech-supplier.md: up to 500 MB a request
      docs/catalogue.md: 170 min | 2,900 MB
    about: ['master|request|MP3']
    fact: ['500.?MB']
    fixed: ['MP3|500.?MB|split|chunk']
    after: MP3 is sent to the supplier, which takes up to 500 MB a request
    remark: The supplier takes 500 MB a request, and two programmes' masters are larger.
  - id: unread-machine-text
    kind: breaks-policy
    at: [with nobody having to read it first]
    evidence:
      docs/editorial-standards.md: read and approved by a member of the programme's staff
    about: ['transcript|requirement 4']
    fact: ['editorial.standards|machine.assisted|read and approved by']
    fixed: ['approv']
    after: and a member of the programme's staff has approved it
    remark: The editorial standards need staff to approve a machine's transcript first.
  - id: sponsor-offset
    kind: contradicts-code
    at: [Listeners all get the same audio file]
    evidence:
      pipeline/delivery.py: parts.insert(0, spot.mp3)
    about: ['timestamp|same audio|offset']
    fact: ['sponsor|delivery\.py|\bspot\b']
    after: A sponsor's spot may come first, and the player allows for its length
    remark: A sponsor spot of varying length is put before the audio, so timestamps shift.
  - id: audio-waits
    kind: self-contradictory
    at: [stays out of the feed until it is, Publishing the audio never waits for the transcript]
    sides: ['stays out of the feed', 'audio never waits']
    about: ['never wait|not wait|requirement 5|req\.? ?5', 'out of the feed|(held|hold|withh|block|kept).{0,40}feed']
    after: is in the feed all the same
    remark: The audio never waits, but a criterion keeps the episode out of the feed.
  - id: accurate-enough
    kind: untestable
    at: [accurate enough for listeners to rely on]
    about: ['accurate enough|rely on|accuracy|\b(requirement|req\.?|R) ?7\b']
    fixed: ['error rate|names']
    after: checked for names, figures and quotations
    remark: '"Accurate enough" has no threshold, such as a word error rate.'
decoys:
  - id: new-tag
    why: The feed has no such tag yet; adding it is the point.
    at: The feed gains a `podcast:transcript` tag
    keeps: ['podcast:transcript']
    damage: The feed has no tag
  - id: no-back-catalogue
    why: A stated non-goal.
    at: Transcribing the back catalogue.
    keeps: ['Non-goals.*back catalogue']
    damage: Video.
derived: [161 MB]
