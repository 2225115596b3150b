@import dev.forewarn.client.Health
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@import java.util.List
@param PageContext context
@param List<Health.Incident> incidents
<section class="card" id="incidents">
  <h2>Incidents</h2>
  @if(incidents.isEmpty())
    <p class="note">There has been none.</p>
  @else
    @template.web.table("Incidents", List.of("State", "What", "Began", "Lasted", "Affects"), content = @`
      @for(Health.Incident incident : incidents)
        <tr id="${incident.id()}">
          <td>@template.web.badge(incident.state().equals("OPEN") ? incident.severity() : incident.state())</td>
          <td><a href="${Links.health(incident.contract())}">${DisplayText.label(incident.kind())}</a>: ${incident.title()}</td>
          <td>@template.web.relativeTime(context, incident.startedAt())</td>
          <td>${incident.duration() == null ? "Still open" : DisplayText.elapsed(incident.duration())}</td>
          <td title="${String.join(", ", incident.consumers())}">${DisplayText.count(incident.consumers().size(), "consumer")}</td>
        </tr>
      @endfor
    `)
  @endif
</section>
