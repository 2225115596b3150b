@import dev.forewarn.client.Blocker
@import java.time.Instant
@import java.util.List
@param PageContext context
@param List<Blocker> blockers
@param Instant earliest
@param String participle
@if(blockers.isEmpty())
  <p class="verdict good">It can be ${participle} now</p>
@else
  @if(earliest == null)
    <p class="verdict warn">It cannot be ${participle} yet</p>
  @elseif(earliest.isAfter(context.now()))
    <p class="verdict warn">It can be ${participle} ${DisplayText.relative(earliest, context.now())}</p>
    <p class="muted">On ${DisplayText.minute(earliest)}, unless what follows changes.</p>
  @else
    <p class="verdict warn">It can be ${participle} with a written reason</p>
  @endif
  <ul class="blockers">
    @for(Blocker blocker : blockers)
      <li>${blocker.message()}</li>
    @endfor
  </ul>
@endif
