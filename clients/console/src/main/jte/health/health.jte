@import dev.forewarn.client.Health
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@param Visit visit
@param HealthController.HealthPage page
!{String contract = page.report().contract();}
@template.frame.layout(visit, "Health of " + contract, "Health", content = @`
  <div class="heading">
    <div>
      <a class="crumb" href="${Links.contract(contract)}">${contract}</a>
      <h1>Health @template.frame.badge(page.report().status())</h1>
    </div>
  </div>
  @for(Health.Incident incident : page.incidents())
    @if(incident.state().equals("OPEN"))
      <p class="banner ${incident.severity().equals("CRITICAL") ? "bad" : "warn"}">${incident.title()}. It began @template.frame.when(visit, incident.startedAt()).</p>
    @endif
  @endfor
  @for(Health.Feed feed : page.report().feeds())
    @template.health.feed(visit, contract, feed)
  @endfor
  @template.health.incidents(visit, page.incidents())
`)
