@import dev.forewarn.client.Reads
@import java.util.List
@param Visit visit
@param List<Reads.Dormant> readers
@if(!readers.isEmpty())
  <div data-part="dormant">
    <p class="muted">These readers are dormant. They hold nothing up, and may yet come back.</p>
    <ul class="rows tight">
      @for(Reads.Dormant reader : readers)
        <li>
          <div><strong>${Words.consumer(reader.team(), reader.consumer())}</strong> <span class="muted">last read v${reader.major()} @template.frame.when(visit, reader.lastSeen())</span></div>
          @template.frame.badge("DORMANT")
        </li>
      @endfor
    </ul>
  </div>
@endif
