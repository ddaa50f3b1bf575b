name: specpanel
on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]
    paths: ["plans/**/spec.md"]
  issue_comment: # zizmor: ignore[dangerous-triggers] nothing is checked out, and commands need write access
    types: [created]
  push:
    branches: ["$default-branch"]
    paths: ["plans/**/spec.md"]
  workflow_dispatch:
    inputs:
      spec: {description: "Path of a spec to review, or empty for a self-test"}
permissions: {}
jobs:
  specpanel:
    permissions: {contents: write, pull-requests: write, statuses: write}
    uses: YOUR-ORG/specpanel/.github/workflows/specpanel.yml@v1
    secrets:
      ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
