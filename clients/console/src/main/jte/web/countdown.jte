@import java.time.Instant
@param PageContext context
@param Instant time
<time class="countdown" datetime="${time.toString()}"><strong>${DisplayText.relative(time, context.now())}</strong> <small>${DisplayText.minute(time)}</small></time>
