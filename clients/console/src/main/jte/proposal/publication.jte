@import dev.forewarn.client.Proposals
@import dev.forewarn.console.web.PageContext
@param PageContext context
@param ProposalPage page
!{Proposals.Proposal proposal = page.proposal();}
<section class="card first" data-part="gate">
  <h2>Publication</h2>
  @template.web.gateStatus(context, proposal.blockers(), proposal.earliestPublication(), "published")
  @if(proposal.autoPublish())
    <p class="note">It is published by itself once every consumer is cleared.</p>
  @elseif(proposal.held())
    <p class="note">It is held: nothing is published until the owner says so.</p>
  @endif
  @if(context.canActFor(page.owner()))
    @template.web.form(context, "publish", content = @`
      <input type="hidden" name="source" value="${proposal.source()}">
      @template.web.gateOptions(context, "publish", "Publish", proposal.blockers(), proposal.autoPublish())
    `)
    @if(!proposal.consumers().isEmpty())
      @template.web.foldedForm(context, "extend", "Give consumers more time", content = @`
        @template.web.input(context = context, form = "extend", name = "days", label = "Further days", type = "number", required = true, value = "7")
        <label>For
          <select name="team">
            <option value="">All consumers</option>
            @for(String team : page.teams())
              <option selected="${team.equals(context.typed("extend", "team"))}">${team}</option>
            @endfor
          </select>
        </label>
        @template.web.reason(context, "extend")
        <button>Extend</button>
      `)
    @endif
    @template.web.foldedForm(context, "withdraw", "Withdraw the proposal", content = @`
      @template.web.reason(context, "withdraw")
      <button class="danger">Withdraw</button>
    `)
  @endif
</section>
