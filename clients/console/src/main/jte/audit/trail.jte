@import dev.forewarn.client.Audit
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import java.util.List
@import java.util.Locale
@param Visit visit
@param AuditController.Trail page
!{String type = visit.form().text("type");}
@template.frame.layout(visit, "Audit trail", "Audit", content = @`
  <div class="heading">
    <div>
      <h1>Audit trail</h1>
      <p>Every decision, and every refusal by a gate, oldest first.</p>
    </div>
    <div class="buttons">
      <a class="button" href="${Links.with("/ui/audit/export" + page.filters(), "format", "CSV")}">Export CSV</a>
      <a class="button" href="${Links.with("/ui/audit/export" + page.filters(), "format", "JSONL")}">Export JSON Lines</a>
    </div>
  </div>
  <form class="filters" role="search" action="/ui/audit">
    @for(String filter : List.of("contract", "proposal", "deprecation", "team", "actor"))
      @if(!filter.equals("deprecation") || visit.form().flag(filter))
        <label>${Words.label(filter.toUpperCase(Locale.ROOT))}<input name="${filter}" value="${visit.form().text(filter)}"></label>
      @endif
    @endfor
    <label>Events
      <select name="type">
        <option value="">All</option>
        @for(AuditController.Kind kind : AuditController.Kind.ALL)
          <option value="${kind.types()}" selected="${kind.types().equals(type)}">${kind.name()}</option>
        @endfor
        @if(type != null && AuditController.Kind.ALL.stream().noneMatch(kind -> kind.types().equals(type)))
          <option selected>${type}</option>
        @endif
      </select>
    </label>
    <label>From<input type="date" name="from" value="${visit.form().text("from")}"></label>
    <label>To<input type="date" name="to" value="${visit.form().text("to")}"></label>
    <button class="primary">Filter</button>
  </form>
  <div class="card">
    @if(page.entries().items().isEmpty())
      @template.frame.empty("No event matches", content = @`<p>An event must match all filters, and names are exact. <a href="/ui/audit">See the whole trail</a>.</p>`)
    @else
      @template.frame.table("Events", List.of("Time", "What happened", "By", "Contract"), content = @`
        @for(Audit.Entry entry : page.entries().items())
          <tr>
            <td class="muted nowrap"><time datetime="${entry.at().toString()}">${Words.minute(entry.at())}</time></td>
            <td class="event">
              ${entry.summary()}
              @if(entry.override())@template.frame.badge("OVERRIDE")@endif
              @if(entry.type().endsWith("Refused"))@template.frame.badge("REFUSED")@endif
              @if(entry.reason() != null && !entry.summary().contains(entry.reason()))<blockquote>${entry.reason()}</blockquote>@endif
              <small class="below">
                <a href="${Links.with("/ui/audit", "type", entry.type())}">${entry.type()}</a>
                @if(entry.proposal() != null) · <a href="${Links.proposal(entry.proposal())}">${entry.proposal()}</a>@endif
                @if(entry.deprecation() != null) · <a href="${Links.deprecation(entry.deprecation())}">${entry.deprecation()}</a>@endif
                @if(entry.ref() != null) · ${entry.ref()}@endif
              </small>
            </td>
            <td class="nowrap">${entry.actor()}<small class="below">${entry.team()}</small></td>
            <td class="nowrap">@if(entry.contract() != null)${entry.contract()}<small class="below"><a href="${Links.asOf(entry.contract(), entry.at())}">as of then</a></small>@endif</td>
          </tr>
        @endfor
      `)
      @if(page.entries().next() != null)
        <p class="note"><a class="button" rel="next" href="${Links.with("/ui/audit" + page.filters(), "cursor", page.entries().next())}">Later events</a></p>
      @endif
    @endif
  </div>
`)
