# For a repository with a consumer.yaml. Save it as .github/workflows/subscriptions.yml.
# It needs the variables FOREWARN_URL and FOREWARN_JAR_URL, and the team's key as the secret FOREWARN_KEY.
name: Subscriptions

on:
  pull_request:
  push:
    branches: [main]
  # A sunset comes nearer with no commit.
  schedule:
    - cron: "17 6 * * 1-5"

permissions:
  contents: read

jobs:
  subscriptions:
    runs-on: ubuntu-latest
    env:
      FOREWARN_URL: ${{ vars.FOREWARN_URL }}
      FOREWARN_JAR_URL: ${{ vars.FOREWARN_JAR_URL }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - run: curl --fail --silent --show-error --location "$FOREWARN_JAR_URL" --output "$RUNNER_TEMP/forewarn.jar"

      - name: Subscribe
        if: github.event_name == 'push'
        env:
          FOREWARN_KEY: ${{ secrets.FOREWARN_KEY }}
        run: java -jar "$RUNNER_TEMP/forewarn.jar" subscribe -f consumer.yaml --prune

      - name: Check
        env:
          FOREWARN_KEY: ${{ secrets.FOREWARN_KEY }}
        run: java -jar "$RUNNER_TEMP/forewarn.jar" check --consumer consumer.yaml --output github
