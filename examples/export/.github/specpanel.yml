delegates:
  product:
    concerns: What customers need, and what they will do with the result.
    sources: ["product/**"]
  engineering:
    concerns: What the system can do within its limits.
    sources: ["engineering/**", "src/**"]
  ops:
    concerns: Access, audit and running the service.
    sources: ["ops/**"]
