@import dev.forewarn.client.Audit
@import java.util.List
@param List<Audit.Entry> entries
@param int latest
<ol class="history">
  @for(Audit.Entry entry : entries.subList(Math.max(0, entries.size() - latest), entries.size()))
    <li class="${entry.type().endsWith("Refused") || entry.override() ? "bad" : null}">
      <time datetime="${entry.at().toString()}">${DisplayText.minute(entry.at())}</time>
      <p>${entry.summary()}@if(entry.override()) @template.web.badge("OVERRIDE")@endif</p>
      @if(entry.reason() != null && !entry.summary().contains(entry.reason()))
        <blockquote>${entry.reason()}</blockquote>
      @endif
    </li>
  @endfor
</ol>
