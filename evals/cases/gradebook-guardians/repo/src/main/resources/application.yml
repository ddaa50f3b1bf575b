server:
  port: 8080

markbook:
  sign-on:
    issuer: district
    session-hours: 8
  imports:
    roster:
      source: sis
      cron: "0 0 2 * * *"
    contacts:
      source: sis
      cron: "0 0 3 * * SUN"
  mail:
    from: markbook@district.example
    batch-size: 200
