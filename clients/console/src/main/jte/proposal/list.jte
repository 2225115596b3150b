@import dev.forewarn.client.Proposals
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import java.util.List
@param Visit visit
@param List<Proposals.Proposal> proposals
<ul class="rows">
  @for(Proposals.Proposal proposal : proposals)
    <li>
      <div>
        <a class="name" href="${Links.proposal(proposal.id())}">${proposal.contract()} ${proposal.version()}</a>
        @if(proposal.summary() != null)
          <p class="muted brief">${proposal.summary()}</p>
        @endif
      </div>
      <div class="tags">
        @if(proposal.closedAt() != null)
          <small>@template.frame.when(visit, proposal.closedAt())</small>
        @else
          <small>${Words.count(proposal.consumers().size(), "consumer")} affected</small>
        @endif
        @template.frame.badge(proposal.state())
      </div>
    </li>
  @endfor
</ul>
