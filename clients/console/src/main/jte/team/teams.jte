@import dev.forewarn.client.Teams
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import java.util.List
@param Visit visit
@param TeamController.Listing page
@template.frame.layout(visit, "Teams", "Teams", content = @`
  <div class="heading">
    <div>
      <h1>Teams</h1>
      <p>Teams own contracts and consumers. Each has a contact, keys and channels.</p>
    </div>
  </div>
  <div class="card">
    @if(page.teams().isEmpty())
      @template.frame.empty("No teams yet", content = @`<p>Register the team that owns your first contract, and issue it a key. It can do the rest itself.</p>`)
    @else
      @template.frame.table("Teams", List.of("Team", "Name", "Contact"), content = @`
        @for(Teams.Team team : page.teams())
          <tr>
            <td><a class="name" href="${Links.team(team.id())}">${team.id()}</a> @if(team.external())@template.frame.badge("EXTERNAL")@endif</td>
            <td>${team.name()}</td>
            <td class="muted">${team.contact()}</td>
          </tr>
        @endfor
      `)
    @endif
    @if(visit.identity().admin())
      @template.frame.action(visit, "register", "Register a team", content = @`
        <div class="across">
          @template.frame.input(visit = visit, form = "register", name = "id", label = "Id", required = true, hint = "Lower case, as contract files name it.")
          @template.frame.input(visit = visit, form = "register", name = "name", label = "Name")
          @template.frame.input(visit = visit, form = "register", name = "contact", label = "Contact", required = true, hint = "A mail address.")
        </div>
        <label class="check"><input type="checkbox" name="external" checked="${visit.typed("register", "external") != null}"> External: it sees only the contracts that it is subscribed to</label>
        <button class="primary">Register</button>
      `)
    @endif
  </div>
`)
