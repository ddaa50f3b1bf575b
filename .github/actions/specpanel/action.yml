# Generated from the action.yml at the root by `make docs`.
name: specpanel
description: A panel of models that improves a spec in the pull request where it is written.
branding:
  icon: users
  color: purple

inputs:
  anthropic-api-key:
    description: The model's API key. Leave it out to use the job's `ANTHROPIC_*` variables, keyless OIDC or a cloud login.
  anthropic-base-url:
    description: The address of a gateway in front of the Messages API.
  provider:
    description: Where Claude is reached, `anthropic` (if unset), `bedrock` or `vertex`.
  github-token:
    description: Reads the repository, comments, commits and sets the status.
    default: ${{ github.token }}
  app-id:
    description: The id of a GitHub App to act as, so that CI runs on the bot's commits.
  app-private-key:
    description: That App's private key.
  sources-token:
    description: Reads the other repositories that delegates name as sources.
  defaults:
    description: The organisation's settings, as YAML. A repository's `.github/specpanel.yml` is merged over them.
  mode:
    description: What to do, `all` (if unset), or one part, `gate`, `rounds` or `cleanup`.
  job:
    description: For `rounds` and `cleanup`, one number from the gate's `jobs`.

outputs:
  jobs:
    description: The approved reviews that wait for a `rounds` job, as a JSON list of integers; `[]` if none.
    value: ${{ steps.specpanel.outputs.jobs }}
  outcome:
    description: The worst state over the specs, `success`, `pending`, `failure` or `error`; `skipped` if there is no spec to look at.
    value: ${{ steps.specpanel.outputs.outcome }}
  edits:
    description: The number of edits applied by each spec's latest review, added up.
    value: ${{ steps.specpanel.outputs.edits }}
  open-disputes:
    description: The number of disputes that wait for `/decide`.
    value: ${{ steps.specpanel.outputs.open-disputes }}
  cost:
    description: What the model calls for these specs have cost so far, in USD.
    value: ${{ steps.specpanel.outputs.cost }}
  report-url:
    description: The address of the report; with several specs, of the first.
    value: ${{ steps.specpanel.outputs.report-url }}

runs:
  using: composite
  steps:
    - name: Run specpanel
      id: specpanel
      shell: bash
      run: exec bash "$GITHUB_ACTION_PATH/../../../scripts/action.sh"
      env:
        SPECPANEL_WITH_ANTHROPIC_API_KEY: ${{ inputs.anthropic-api-key }}
        SPECPANEL_WITH_ANTHROPIC_BASE_URL: ${{ inputs.anthropic-base-url }}
        SPECPANEL_WITH_SPECPANEL_PROVIDER: ${{ inputs.provider }}
        SPECPANEL_WITH_GITHUB_TOKEN: ${{ inputs.github-token }}
        SPECPANEL_WITH_SPECPANEL_APP_ID: ${{ inputs.app-id }}
        SPECPANEL_WITH_SPECPANEL_APP_PRIVATE_KEY: ${{ inputs.app-private-key }}
        SPECPANEL_WITH_SPECPANEL_SOURCES_TOKEN: ${{ inputs.sources-token }}
        SPECPANEL_WITH_SPECPANEL_DEFAULTS: ${{ inputs.defaults }}
        SPECPANEL_WITH_SPECPANEL_MODE: ${{ inputs.mode }}
        SPECPANEL_WITH_SPECPANEL_JOB: ${{ inputs.job }}

    # A composite action has no post step, so this one stands in for it.
    - name: Report a run that was cut short
      if: always() && inputs.mode != 'cleanup' && steps.specpanel.outcome != 'success'
      shell: bash
      run: exec bash "$GITHUB_ACTION_PATH/../../../scripts/action.sh"
      env:
        SPECPANEL_WITH_GITHUB_TOKEN: ${{ inputs.github-token }}
        SPECPANEL_WITH_SPECPANEL_APP_ID: ${{ inputs.app-id }}
        SPECPANEL_WITH_SPECPANEL_APP_PRIVATE_KEY: ${{ inputs.app-private-key }}
        SPECPANEL_WITH_SPECPANEL_DEFAULTS: ${{ inputs.defaults }}
        SPECPANEL_WITH_SPECPANEL_MODE: cleanup
        SPECPANEL_WITH_SPECPANEL_JOB: ${{ inputs.job }}
