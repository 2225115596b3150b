@import dev.forewarn.console.frame.Visit
@param Visit visit
@param ProposalController.Listing page
@template.frame.layout(visit, "Proposals", "Proposals", content = @`
  <div class="heading">
    <div>
      <h1>Proposals</h1>
      <p>A safe change is published at once. A breaking one waits here until its consumers have had notice.</p>
    </div>
  </div>
  <section class="card">
    <h2>Open <small>${page.open().size()}</small></h2>
    @if(page.open().isEmpty())
      @template.frame.empty("Nothing is waiting", content = @`<p>An owner proposes a version from its contract's page, or with <code>forewarn propose FILE</code>.</p>`)
    @else
      @template.proposal.list(visit, page.open())
    @endif
  </section>
  @if(!page.closed().isEmpty())
    <section class="card">
      <h2>Lately closed</h2>
      @template.proposal.list(visit, page.closed())
    </section>
  @endif
`)
