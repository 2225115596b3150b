@import java.time.Instant
@param Visit visit
@param Instant time
<time class="countdown" datetime="${time.toString()}"><strong>${Words.relative(time, visit.now())}</strong> <small>${Words.minute(time)}</small></time>
