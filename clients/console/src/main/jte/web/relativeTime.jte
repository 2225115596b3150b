@import java.time.Instant
@param PageContext context
@param Instant time
<time datetime="${time.toString()}" title="${DisplayText.minute(time)}">${DisplayText.relative(time, context.now())}</time><%--
  This comment swallows the line break, so that punctuation can follow the time without a space.
--%>