@import dev.forewarn.client.Reads
@import java.util.List
@param Visit visit
@param List<Reads.Source> sources
<p class="note">
  @if(sources.isEmpty())
    No source has reported reads, so only declared consumers are known.
  @else
    Reads are reported by
    @for(Reads.Source source : sources)
      <span class="source"><code>${source.name()}</code> (@template.frame.when(visit, source.lastReport()))@if(source.stale()) @template.frame.badge("STALE")@endif</span>
    @endfor
  @endif
</p>
