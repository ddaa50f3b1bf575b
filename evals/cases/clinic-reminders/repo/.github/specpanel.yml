delegates:
  care:
    concerns: Patients, receptionists and how the clinics run.
    sources: ["care/**"]
  platform:
    concerns: What the service and its suppliers can do.
    sources: ["platform/**"]
  governance:
    concerns: Confidentiality, consent and records.
    sources: ["governance/**"]
