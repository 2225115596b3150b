@import dev.forewarn.client.Health
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import java.util.List
@param Visit visit
@param List<Health.Incident> incidents
<section class="card" id="incidents">
  <h2>Incidents</h2>
  @if(incidents.isEmpty())
    <p class="note">There has been none.</p>
  @else
    @template.frame.table("Incidents", List.of("State", "What", "Began", "Lasted", "Affects"), content = @`
      @for(Health.Incident incident : incidents)
        <tr id="${incident.id()}">
          <td>@template.frame.badge(incident.state().equals("OPEN") ? incident.severity() : incident.state())</td>
          <td><a href="${Links.health(incident.contract())}">${Words.label(incident.kind())}</a>: ${incident.title()}</td>
          <td>@template.frame.when(visit, incident.startedAt())</td>
          <td>${incident.duration() == null ? "Still open" : Words.lasting(incident.duration())}</td>
          <td title="${String.join(", ", incident.consumers())}">${Words.count(incident.consumers().size(), "consumer")}</td>
        </tr>
      @endfor
    `)
  @endif
</section>
