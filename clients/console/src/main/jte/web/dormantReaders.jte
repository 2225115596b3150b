@import dev.forewarn.client.Reads
@import java.util.List
@param PageContext context
@param List<Reads.Dormant> readers
@if(!readers.isEmpty())
  <div data-part="dormant">
    <p class="muted">These readers are dormant. They hold nothing up, and may yet come back.</p>
    <ul class="rows tight">
      @for(Reads.Dormant reader : readers)
        <li>
          <div><strong>${DisplayText.consumer(reader.team(), reader.consumer())}</strong> <span class="muted">last read v${reader.major()} @template.web.relativeTime(context, reader.lastSeen())</span></div>
          @template.web.badge("DORMANT")
        </li>
      @endfor
    </ul>
  </div>
@endif
