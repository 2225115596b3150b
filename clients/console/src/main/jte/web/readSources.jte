@import dev.forewarn.client.Reads
@import java.util.List
@param PageContext context
@param List<Reads.Source> sources
<p class="note">
  @if(sources.isEmpty())
    No source has reported reads, so only declared consumers are known.
  @else
    Reads are reported by
    @for(Reads.Source source : sources)
      <span class="source"><code>${source.name()}</code> (@template.web.relativeTime(context, source.lastReport()))@if(source.stale()) @template.web.badge("STALE")@endif</span>
    @endfor
  @endif
</p>
