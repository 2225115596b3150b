@import dev.forewarn.client.Audit
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@import java.util.List
@import java.util.Locale
@param PageContext context
@param AuditPageController.Trail page
!{String type = context.parameter("type");}
@template.web.layout(context, "Audit trail", "Audit", content = @`
  @template.web.heading("Audit trail", "Every decision, and every refusal by a gate, oldest first.", buttons = @`
    <a class="button" href="${Links.with("/ui/audit/export" + page.filters(), "format", "CSV")}">Export CSV</a>
    <a class="button" href="${Links.with("/ui/audit/export" + page.filters(), "format", "JSONL")}">Export JSON Lines</a>
  `)
  <form class="filters" role="search" action="/ui/audit">
    @for(String filter : List.of("contract", "proposal", "deprecation", "team", "actor"))
      @if(!filter.equals("deprecation") || context.parameter(filter) != null)
        <label>${DisplayText.label(filter.toUpperCase(Locale.ROOT))}<input name="${filter}" value="${context.parameter(filter)}"></label>
      @endif
    @endfor
    <label>Events
      <select name="type">
        <option value="">All</option>
        @for(AuditPageController.EventGroup group : AuditPageController.EventGroup.ALL)
          <option value="${group.types()}" selected="${group.types().equals(type)}">${group.name()}</option>
        @endfor
        @if(type != null && !type.isBlank() && AuditPageController.EventGroup.ALL.stream().noneMatch(group -> group.types().equals(type)))
          <option selected>${type}</option>
        @endif
      </select>
    </label>
    <label>From<input type="date" name="from" value="${context.parameter("from")}"></label>
    <label>To<input type="date" name="to" value="${context.parameter("to")}"></label>
    <button class="primary">Filter</button>
  </form>
  <div class="card">
    @if(page.entries().items().isEmpty())
      @template.web.emptyState("No event matches", content = @`<p>An event must match all filters, and names are exact. <a href="/ui/audit">See the whole trail</a>.</p>`)
    @else
      @template.web.table("Events", List.of("Time", "What happened", "By", "Contract"), content = @`
        @for(Audit.Entry entry : page.entries().items())
          <tr>
            <td class="muted nowrap"><time datetime="${entry.at().toString()}">${DisplayText.minute(entry.at())}</time></td>
            <td class="event">
              ${entry.summary()}
              @if(entry.override())@template.web.badge("OVERRIDE")@endif
              @if(entry.type().endsWith("Refused"))@template.web.badge("REFUSED")@endif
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
