<!-- The simulation listens to warnings itself, and prints none: most are of faults that it caused. -->
<configuration>
  <root level="WARN"/>
</configuration>
