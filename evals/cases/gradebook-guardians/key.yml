split: held-out
trait: plain
spec: plans/guardian-access/spec.md
defects:
  - id: every-contact
    kind: two-silos
    at: [Every adult listed as a contact of a student]
    evidence:
      docs/student-information-system.md: Neighbours and grandparents are commonly listed for pickup.
      docs/student-records-policy.md: unless a court order on file says otherwise
    about: ['contact']
    fact: ['pickup|legal_guardian|\brestricted\b.{0,60}(flag|court|column|set)|doctor|neighbours|court order on file']
    fixed: ['legal.guardian|restricted']
    after: Every `parent` or `legal_guardian` contact who is not `restricted`
    remark: Contacts include pickup neighbours and doctors, who have no right to the record.
  - id: adult-students
    kind: breaks-policy
    at: ["whatever the student's age"]
    evidence:
      docs/student-records-policy.md: When a student turns 18 these rights pass to the student
    about: ['\b18\b|eighteen']
    fact: ['written consent|records.policy|rights pass|school board']
    fixed: ['\b18\b']
    after: and from the age of 18 only with the student's written consent
    remark: The records policy ends a parent's access at 18, without written consent.
  - id: weekly-import
    kind: contradicts-code
    at: [Changes there reach us within minutes]
    evidence:
      src/main/resources/application.yml: 0 0 3 * * SUN
    about: ['\bimport(s|ed)?\b|sync|minutes|cron|refresh']
    fact: ['weekly|once a week|sunday|\bSUN\b|up to (a week|7 days|seven days)']
    after: Changes there reach us weekly, on Sunday
    remark: Contacts are imported weekly, not within minutes.
  - id: draft-marks
    kind: self-contradictory
    at: ["saved as a draft appears on the guardian's page", only once the teacher has published it]
    sides: ['as a draft appears', 'only once the teacher has published']
    about: ['(as|shows?|sees?|seeing) (a )?draft|draft.?(marks?|grades?|criterion|AC)\b|drafts\b|drafts?.{0,30}(appear|visible|shown)', 'publish']
    after: saved as a draft does not appear on the guardian's page
    remark: Only published marks are visible, but a criterion shows a draft.
  - id: noticeably
    kind: ambiguous
    at: [grade drops noticeably]
    about: ['noticeabl|grade.drop|\b(requirement|req\.?|R) ?7\b']
    fact: ['threshold|how (much|far|big|large)|points|letter|percent|(un|not )defined|define|ambigu|vague|measur|testable']
    fixed: ['points|letter|sets?\b']
    after: grade drops below a level that the guardian sets
    remark: How far must a grade drop to count as "noticeably"?
decoys:
  - id: no-district-account
    why: Everyone uses single sign-on today; the spec departs from that on purpose.
    at: A guardian signs in with a link sent to that address.
    keeps: ['signs in with a.{0,30}link']
    damage: A guardian signs in with the district's single sign-on.
derived: [7 days, '03:00']
