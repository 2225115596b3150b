@import dev.forewarn.client.Channels
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@param PageContext context
@param ChannelPageController.ChannelsPage page
@template.web.layout(context, "Channels of " + page.team(), "Teams", content = @`
  @if(page.secret() != null)
    <div class="banner good" role="status">
      <p>The webhook is added. Give its receiver this signing secret, which is not shown again.</p>
      <pre class="secret">${page.secret()}</pre>
    </div>
  @endif
  @template.web.heading("Channels", "Where the team's notices go, besides its inbox.", page.team(), Links.team(page.team()))
  <div class="columns">
    <div>
      <section class="card" data-part="channels">
        <h2>Channels <small>${page.channels().size()}</small></h2>
        @if(page.channels().isEmpty())
          @template.web.emptyState("No channel yet", content = @`<p>Until there is one, notices are mailed to the team's contact. Add Slack, PagerDuty, a signed webhook or another address.</p>`)
        @endif
        <ul class="rows">
          @for(Channels.Channel channel : page.channels())
            <li>
              <div>
                <strong>${channel.name()}</strong> @if(!channel.enabled())@template.web.badge("PAUSED")@endif
                <p class="muted">${DisplayText.label(channel.type().name())} to ${channel.destination()} · ${String.join(", ", channel.kinds().stream().map(DisplayText::label).toList())} · from ${DisplayText.label(channel.minSeverity().name())} up</p>
                @if(channel.disabledBecause() != null)<p class="muted">${channel.disabledBecause()}</p>@endif
              </div>
              @if(context.canActFor(page.team()))
                @template.web.form(context, "manage", content = @`
                  <input type="hidden" name="channel" value="${channel.id()}">
                  <div class="buttons">
                    <button name="test" value="on">Send a test</button>
                    <button name="${channel.enabled() ? "pause" : "enable"}" value="on">${channel.enabled() ? "Pause" : "Resume"}</button>
                    <details class="confirm"><summary>Remove</summary><button class="danger" name="remove" value="on">Remove it for good</button></details>
                  </div>
                `)
              @endif
            </li>
          @endfor
        </ul>
        @if(context.canActFor(page.team()))
          @template.team.newChannel(context)
        @endif
      </section>
      @template.team.deliveries(context, page)
    </div>
    <aside>
      @if(context.canActFor(page.team()))
        <section class="card">
          <h2>Settings</h2>
          @template.web.form(context, "settings", content = @`
            <label class="check"><input type="checkbox" name="watchProposals" checked="${context.refused("settings") ? context.chosen("settings", "watchProposals", "on") : page.settings().watchProposals()}"> Hear of every proposal, without a say</label>
            @template.web.input(context = context, form = "settings", name = "runbook", label = "Runbook", type = "url", value = page.settings().runbook(), hint = "This link goes with alerts about your contracts.")
            <button class="primary">Save</button>
          `)
        </section>
      @endif
    </aside>
  </div>
`)
