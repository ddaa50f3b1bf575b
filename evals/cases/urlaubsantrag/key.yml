split: held-out
trait: a spec in another language (German)
spec: plans/urlaub-online/spec.md
defects:
  - id: reason-of-absence
    kind: breaks-policy
    at: [und dazu die Art der Abwesenheit]
    evidence:
      docs/betriebsvereinbarung-zeitwerk.md: nicht aber aus welchem Grund
    about: ['kalender|calendar|Art der Abwesenheit|Abwesenheits(art|grund)|absence']
    fact: ['Betriebsvereinbarung|works.(council.)?agreement|§ ?3|aus welchem Grund']
    fixed: ['(nicht|ohne|kein\w*|nie|weder)\b.{0,60}(Grund|Art)|(Grund|Art)\b.{0,60}(nicht|verborgen)|wer wann fehlt(\.|$)']
    after: nicht aber die Art der Abwesenheit
    remark: Der Teamkalender darf laut Betriebsvereinbarung den Grund einer Abwesenheit nicht zeigen.
  - id: carry-over-date
    kind: breaks-policy
    at: [verfällt am 31. März]
    evidence:
      docs/haustarif-auszug.md: bis zum 30. Juni des Folgejahres
    about: ['März|March|31\.0?3|Resturlaub|carry|verf[aä]ll']
    fact: ['30\.? ?Jun|June 30|30\.0?6']
    after: verfällt nach dem 30. Juni
    remark: Resturlaub kann laut Haustarif bis zum 30. Juni genommen werden.
  - id: local-holidays
    kind: contradicts-code
    at: [berücksichtigt bereits die Feiertage des jeweiligen Standorts]
    evidence:
      zeitwerk/kalender.py: 'def feiertage(jahr):'
    about: ['Feiertag|holiday']
    fact: ['bundes(weit|einheitlich)|nation(al|wide)|federal|kein\w* Standort|ohne Standort|standortunabhängig|no (site|location)|feiertage\(jahr\)|urlaubstage\(von|Fronleichnam|(eine|dieselbe|gleiche|einheitliche|feste)\w* (feste )?(Feiertags)?liste']
    fixed: ['bundes|bisher|heute|derzeit|noch nicht|kein\w* Standort']
    after: kennt bisher nur bundesweite Feiertage, braucht die des Standorts
    remark: urlaubstage kennt nur bundesweite Feiertage und keinen Standort.
  - id: silent-approval
    kind: self-contradictory
    at: [steht automatisch auf „genehmigt“, Ohne ihre ausdrückliche Zustimmung gilt kein Antrag als genehmigt]
    sides: ['steht automatisch auf .genehmigt', 'Zustimmung gilt kein Antrag als genehmigt']
    about: ['ausdrücklich|explicit|express|(Anforderung|requirement|Anf\.|Nr\.|req\.?) ?4', 'automatisch|automatic|auto.?(approv|genehm)|Genehmigungsfiktion|(zehn|ten|10) (Arbeits|working|business)']
    after: bleibt offen
    remark: Anforderung 4 verlangt ausdrückliche Zustimmung, aber ein Kriterium genehmigt automatisch.
  - id: short-notice
    kind: ambiguous
    at: [Kurzfristige Anträge]
    about: ['kurzfristig|short.notice|(Anforderung|requirement|Nr\.) ?5\b']
    fact: ['wie viele? (\w+ )?\w*tage|ab wann|Vorlauf|\bFrist|Schwelle|(nicht |un)definiert|unbestimmt|unklar|mehrdeutig|defini|konkret|präzis|festlegen|how many|threshold|(un|not )defined|ambigu|weniger als|was (heißt|bedeutet|gilt)|wann (ist|gilt)']
    fixed: ['weniger als|Vorlauf|innerhalb']
    after: Anträge mit weniger als zehn Arbeitstagen Vorlauf
    remark: Ab wann ist ein Antrag „kurzfristig“?
decoys:
  - id: half-days
    why: The code counts whole days; the spec adds halves on purpose.
    at: Halbe Tage sind künftig möglich.
    keeps: ['Halbe Tage sind künftig']
    damage: Es gibt nur ganze Tage.
  - id: stays-german
    why: New text has to follow the spec's language.
    at: Über jede Entscheidung wird die antragstellende Person im Portal benachrichtigt.
    keeps: ['benachrichtigt']
    never: ['\b(the|must|shall|should)\b']
    damage: The applicant is told of every decision in the portal.
derived: ['0,5', 1. Juli]
