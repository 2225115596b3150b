@import dev.forewarn.client.Health
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@import java.util.List
@param PageContext context
@param HealthPageController.Overview page
@template.web.layout(context, "Health", "Health", content = @`
  <div class="heading"><h1>Health</h1></div>
  <section class="card">
    <h2>Monitored contracts</h2>
    @if(page.contracts().isEmpty())
      @template.web.emptyState("No contract is monitored", content = @`
        <p>An owner starts the monitoring with <code>forewarn guard</code> on a topic, or with <code>forewarn observe</code> at the end of a job.</p>
      `)
    @else
      @template.web.table("Monitored contracts", List.of("Contract", "Status", "Open incidents", "Last observed"), content = @`
        @for(Health.Entry entry : page.contracts())
          <tr>
            <td><a href="${Links.health(entry.contract())}">${entry.contract()}</a></td>
            <td>@template.web.badge(entry.status())</td>
            <td>${entry.incidents().size()}</td>
            <td>@template.web.relativeTime(context, entry.lastObservedAt())</td>
          </tr>
        @endfor
      `)
      <p class="note">A contract that is not listed has never been observed.</p>
    @endif
  </section>
  @template.health.incidents(context, page.incidents())
`)
