@import java.time.Instant
@param Visit visit
@param Instant time
<time datetime="${time.toString()}" title="${Words.minute(time)}">${Words.relative(time, visit.now())}</time><%--
  No line break follows, so that punctuation can.
--%>