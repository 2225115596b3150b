@import dev.forewarn.client.Health
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import java.util.List
@param Visit visit
@param HealthController.Overview page
@template.frame.layout(visit, "Health", "Health", content = @`
  <div class="heading"><h1>Health</h1></div>
  <section class="card">
    <h2>Monitored contracts</h2>
    @if(page.contracts().isEmpty())
      @template.frame.empty("No contract is monitored", content = @`
        <p>An owner starts the monitoring with <code>forewarn guard</code> on a topic, or with <code>forewarn observe</code> at the end of a job.</p>
      `)
    @else
      @template.frame.table("Monitored contracts", List.of("Contract", "Status", "Open incidents", "Last observed"), content = @`
        @for(Health.Entry entry : page.contracts())
          <tr>
            <td><a href="${Links.health(entry.contract())}">${entry.contract()}</a></td>
            <td>@template.frame.badge(entry.status())</td>
            <td>${entry.incidents().size()}</td>
            <td>@template.frame.when(visit, entry.lastObservedAt())</td>
          </tr>
        @endfor
      `)
      <p class="note">A contract that is not listed has never been observed.</p>
    @endif
  </section>
  @template.health.incidents(visit, page.incidents())
`)
