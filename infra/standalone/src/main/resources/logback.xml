<!-- The embedded engines and the commands that start no service log too, so their levels are set here. -->
<configuration>
  <include resource="org/springframework/boot/logging/logback/defaults.xml"/>
  <appender name="CONSOLE" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="dev.forewarn.standalone.LogEncoder">
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSX,UTC} %-5level [%thread] [%X{correlationId:--}] %logger{30}: %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="de.bwaldvogel" level="ERROR"/>
  <logger name="kafka" level="ERROR"/>
  <logger name="org.apache.kafka" level="ERROR"/>
  <logger name="state.change.logger" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="CONSOLE"/>
  </root>
</configuration>
