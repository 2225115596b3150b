@import dev.forewarn.client.Proposals
@import dev.forewarn.console.frame.Visit
@param Visit visit
@param ProposalPage page
!{Proposals.Proposal proposal = page.proposal();}
<section class="card first" data-part="gate">
  <h2>Publication</h2>
  @template.frame.gate(visit, proposal.blockers(), proposal.earliestPublication(), "published")
  @if(proposal.autoPublish())
    <p class="note">It is published by itself once every consumer is cleared.</p>
  @elseif(proposal.held())
    <p class="note">It is held: nothing is published until the owner says so.</p>
  @endif
  @if(visit.actsFor(page.owner()))
    @template.frame.form(visit, "publish", content = @`
      <input type="hidden" name="source" value="${proposal.source()}">
      @template.frame.passage(visit, "publish", "Publish", proposal.blockers(), proposal.autoPublish())
    `)
    @if(!proposal.consumers().isEmpty())
      @template.frame.action(visit, "extend", "Give consumers more time", content = @`
        @template.frame.input(visit = visit, form = "extend", name = "days", label = "Further days", type = "number", required = true, value = "7")
        <label>For
          <select name="team">
            <option value="">All consumers</option>
            @for(String team : page.teams())
              <option selected="${team.equals(visit.typed("extend", "team"))}">${team}</option>
            @endfor
          </select>
        </label>
        @template.frame.reason(visit, "extend")
        <button>Extend</button>
      `)
    @endif
    @template.frame.action(visit, "withdraw", "Withdraw the proposal", content = @`
      @template.frame.reason(visit, "withdraw")
      <button class="danger">Withdraw</button>
    `)
  @endif
</section>
