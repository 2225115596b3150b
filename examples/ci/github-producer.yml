# For a repository with contracts in contracts/. Save it as .github/workflows/contracts.yml.
# It needs the variables FOREWARN_URL and FOREWARN_JAR_URL, and the owning team's key as the secret FOREWARN_KEY.
name: Contracts

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]
  push:
    branches: [main]

permissions:
  contents: read

concurrency: contracts-${{ github.event.pull_request.number || github.ref }}

env:
  FOREWARN_URL: ${{ vars.FOREWARN_URL }}
  FOREWARN_JAR_URL: ${{ vars.FOREWARN_JAR_URL }}
  PULL_REQUEST: ${{ github.event.pull_request.html_url }}

jobs:
  contracts:
    # A merge is handled by its push.
    if: ${{ !github.event.pull_request.merged }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Install forewarn
        run: |
          curl --fail --silent --show-error --location "$FOREWARN_JAR_URL" --output "$RUNNER_TEMP/forewarn.jar"
          mkdir "$RUNNER_TEMP/bin"
          printf '#!/bin/sh\nexec java -jar "%s" "$@"\n' "$RUNNER_TEMP/forewarn.jar" > "$RUNNER_TEMP/bin/forewarn"
          chmod +x "$RUNNER_TEMP/bin/forewarn"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

      - name: Give notice
        if: github.event_name == 'pull_request' && github.event.action != 'closed'
        env:
          FOREWARN_KEY: ${{ secrets.FOREWARN_KEY }}
          TITLE: ${{ github.event.pull_request.title }}
        run: forewarn propose contracts/ --hold --ref "$PULL_REQUEST" --summary="$TITLE"

      - name: Check
        if: ${{ !cancelled() && github.event_name == 'pull_request' && github.event.action != 'closed' }}
        env:
          FOREWARN_KEY: ${{ secrets.FOREWARN_KEY }}
          GH_TOKEN: ${{ github.token }}
        run: |
          forewarn check contracts/ --ref "$PULL_REQUEST" --output markdown > "$RUNNER_TEMP/report.md" || true
          gh pr comment "$PULL_REQUEST" --body-file "$RUNNER_TEMP/report.md" --edit-last --create-if-none || true
          forewarn check contracts/ --ref "$PULL_REQUEST" --output github

      - name: Withdraw
        if: github.event.action == 'closed'
        env:
          FOREWARN_KEY: ${{ secrets.FOREWARN_KEY }}
        run: forewarn withdraw --ref "$PULL_REQUEST" --reason "The pull request was closed"

      - name: Publish
        if: github.event_name == 'push'
        env:
          FOREWARN_KEY: ${{ secrets.FOREWARN_KEY }}
        run: forewarn publish contracts/
