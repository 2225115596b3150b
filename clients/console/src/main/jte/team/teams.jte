@import dev.forewarn.client.Teams
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@import java.util.List
@param PageContext context
@param List<Teams.Team> page
@template.web.layout(context, "Teams", "Teams", content = @`
  @template.web.heading("Teams", "Teams own contracts and consumers. Each has a contact, keys and channels.")
  <div class="card">
    @if(page.isEmpty())
      @template.web.emptyState("No teams yet", content = @`<p>Register the team that owns your first contract, and issue it a key. It can do the rest itself.</p>`)
    @else
      @template.web.table("Teams", List.of("Team", "Name", "Contact"), content = @`
        @for(Teams.Team team : page)
          <tr>
            <td><a class="name" href="${Links.team(team.id())}">${team.id()}</a> @if(team.external())@template.web.badge("EXTERNAL")@endif</td>
            <td>${team.name()}</td>
            <td class="muted">${team.contact()}</td>
          </tr>
        @endfor
      `)
    @endif
    @if(context.identity().admin())
      @template.web.foldedForm(context, "register", "Register a team", content = @`
        <div class="across">
          @template.web.input(context = context, form = "register", name = "id", label = "Id", required = true, hint = "Lower case, as contract files name it.")
          @template.web.input(context = context, form = "register", name = "name", label = "Name")
          @template.web.input(context = context, form = "register", name = "contact", label = "Contact", required = true, hint = "A mail address.")
        </div>
        <label class="check"><input type="checkbox" name="external" checked="${context.typed("register", "external") != null}"> External: it sees only the contracts that it is subscribed to</label>
        <button class="primary">Register</button>
      `)
    @endif
  </div>
`)
