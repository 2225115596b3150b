@import java.time.Instant
@param Visit visit
@param Instant from
@param Instant to
<progress max="${Math.max(1, to.getEpochSecond() - from.getEpochSecond())}" value="${Math.max(0, visit.now().getEpochSecond() - from.getEpochSecond())}" aria-label="Time that has passed"></progress>
