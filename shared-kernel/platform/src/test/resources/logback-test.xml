<!-- These tests cause failures on purpose, and assert what comes of them. -->
<configuration>
  <root level="OFF"/>
</configuration>
