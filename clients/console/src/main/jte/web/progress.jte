@import java.time.Instant
@param PageContext context
@param Instant from
@param Instant to
<progress max="${Math.max(1, to.getEpochSecond() - from.getEpochSecond())}" value="${Math.max(0, context.now().getEpochSecond() - from.getEpochSecond())}" aria-label="Time that has passed"></progress>
