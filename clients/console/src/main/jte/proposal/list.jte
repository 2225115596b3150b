@import dev.forewarn.client.Proposals
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@import java.util.List
@param PageContext context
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
          <small>@template.web.relativeTime(context, proposal.closedAt())</small>
        @else
          <small>${DisplayText.count(proposal.consumers().size(), "consumer")} affected</small>
        @endif
        @template.web.badge(proposal.state())
      </div>
    </li>
  @endfor
</ul>
