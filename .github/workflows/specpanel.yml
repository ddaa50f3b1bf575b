# The reusable workflow. `specpanel init` writes its caller; docs/organisation.md describes it.
#
# The gate and the rounds name no permissions, so they have just those that the caller grants: contents,
# pull-requests and statuses, and id-token only for keyless OIDC. Naming id-token here would stop every
# caller that does not grant it, and naming the others alone would take it away from those that do.
name: specpanel

on:
  workflow_call:
    inputs:
      defaults:
        description: The organisation's settings, as YAML. If unset, the variable `SPECPANEL_DEFAULTS`.
        type: string
      runs-on:
        description: The label of the runners.
        type: string
        default: ubuntu-latest
      app-id:
        description: The id of a GitHub App to act as, so that CI runs on the bot's commits.
        type: string
      anthropic-base-url:
        description: The address of a gateway in front of the Messages API.
        type: string
      federation-rule-id:
        description: For keyless OIDC, the federation rule.
        type: string
      organization-id:
        description: For keyless OIDC, the Anthropic organisation.
        type: string
      service-account-id:
        description: For keyless OIDC, the service account, if the rule needs it.
        type: string
      workspace-id:
        description: For keyless OIDC, the workspace, if the rule needs it.
        type: string
    secrets:
      ANTHROPIC_API_KEY:
        description: The model's API key. Leave it out for keyless OIDC.
        required: false
      SPECPANEL_APP_PRIVATE_KEY:
        description: The private key of the App in `app-id`.
        required: false
      SPECPANEL_SOURCES_TOKEN:
        description: Reads the other repositories that delegates name as sources.
        required: false
    outputs:
      outcome:
        description: The worst state over the specs, `success`, `pending`, `failure` or `error`; `skipped` if there is no spec to look at.
        value: ${{ jobs.rounds.outputs.outcome || jobs.gate.outputs.outcome }}
      edits:
        description: The number of edits applied by each spec's latest review, added up.
        value: ${{ jobs.rounds.outputs.edits || jobs.gate.outputs.edits }}
      open-disputes:
        description: The number of disputes that wait for `/decide`.
        value: ${{ jobs.rounds.outputs.open-disputes || jobs.gate.outputs.open-disputes }}
      cost:
        description: What the model calls for these specs have cost so far, in USD.
        value: ${{ jobs.rounds.outputs.cost || jobs.gate.outputs.cost }}
      report-url:
        description: The address of the report; with several specs, of the first.
        value: ${{ jobs.rounds.outputs.report-url || jobs.gate.outputs.report-url }}

env:
  SPECPANEL_DEFAULTS: ${{ inputs.defaults || vars.SPECPANEL_DEFAULTS }}
  SPECPANEL_APP_ID: ${{ inputs.app-id }}
  SPECPANEL_WITH_ANTHROPIC_FEDERATION_RULE_ID: ${{ inputs.federation-rule-id }}
  SPECPANEL_WITH_ANTHROPIC_ORGANIZATION_ID: ${{ inputs.organization-id }}
  SPECPANEL_WITH_ANTHROPIC_SERVICE_ACCOUNT_ID: ${{ inputs.service-account-id }}
  SPECPANEL_WITH_ANTHROPIC_WORKSPACE_ID: ${{ inputs.workspace-id }}

jobs:
  gate: # zizmor: ignore[excessive-permissions]
    if: >-
      github.event_name != 'issue_comment' || (github.event.issue.pull_request
      && github.event.comment.user.type != 'Bot' && contains(github.event.comment.body, '/'))
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: 30
    # GitHub drops all but the newest waiting gate. That loses nothing: each one handles every open command.
    concurrency:
      # A fork's own run can handle none, so it stays out of the queue.
      group: >-
        specpanel-gate-${{ github.event.issue.number
        || (github.event.pull_request.head.repo.full_name == github.repository && github.event.pull_request.number)
        || github.run_id }}
      cancel-in-progress: false
    outputs:
      jobs: ${{ steps.specpanel.outputs.jobs }}
      outcome: ${{ steps.specpanel.outputs.outcome }}
      edits: ${{ steps.specpanel.outputs.edits }}
      open-disputes: ${{ steps.specpanel.outputs.open-disputes }}
      cost: ${{ steps.specpanel.outputs.cost }}
      report-url: ${{ steps.specpanel.outputs.report-url }}
    steps:
      - id: specpanel
        uses: $/.github/actions/specpanel
        with:
          mode: gate
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          anthropic-base-url: ${{ inputs.anthropic-base-url }}
          app-private-key: ${{ secrets.SPECPANEL_APP_PRIVATE_KEY }}
          sources-token: ${{ secrets.SPECPANEL_SOURCES_TOKEN }}

  rounds: # zizmor: ignore[excessive-permissions]
    needs: gate
    # A gate that failed on one spec may still have approved the others.
    if: ${{ !cancelled() && startsWith(needs.gate.outputs.jobs, '[') && needs.gate.outputs.jobs != '[]' }}
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: 65
    strategy:
      fail-fast: false
      matrix:
        job: ${{ fromJSON(startsWith(needs.gate.outputs.jobs, '[') && needs.gate.outputs.jobs || '[]') }}
    outputs:
      outcome: ${{ steps.specpanel.outputs.outcome }}
      edits: ${{ steps.specpanel.outputs.edits }}
      open-disputes: ${{ steps.specpanel.outputs.open-disputes }}
      cost: ${{ steps.specpanel.outputs.cost }}
      report-url: ${{ steps.specpanel.outputs.report-url }}
    steps:
      - id: specpanel
        uses: $/.github/actions/specpanel
        with:
          mode: rounds
          job: ${{ matrix.job }}
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          anthropic-base-url: ${{ inputs.anthropic-base-url }}
          app-private-key: ${{ secrets.SPECPANEL_APP_PRIVATE_KEY }}
          sources-token: ${{ secrets.SPECPANEL_SOURCES_TOKEN }}

  # A rounds job that died with its runner could not say so itself.
  cleanup:
    needs: rounds
    if: ${{ always() && (needs.rounds.result == 'failure' || needs.rounds.result == 'cancelled') }}
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: 10
    permissions:
      contents: write
      pull-requests: write
      statuses: write
    steps:
      - uses: $/.github/actions/specpanel
        with:
          mode: cleanup
          app-private-key: ${{ secrets.SPECPANEL_APP_PRIVATE_KEY }}
