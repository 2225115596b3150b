@import dev.forewarn.console.web.PageContext
@param PageContext context
@param ProposalPageController.Listing page
@template.web.layout(context, "Proposals", "Proposals", content = @`
  @template.web.heading("Proposals", "A safe change is published at once. A breaking one waits here until its consumers have had notice.")
  <section class="card">
    <h2>Open <small>${page.open().size()}</small></h2>
    @if(page.open().isEmpty())
      @template.web.emptyState("Nothing is waiting", content = @`<p>An owner proposes a version from its contract's page, or with <code>forewarn propose FILE</code>.</p>`)
    @else
      @template.proposal.list(context, page.open())
    @endif
  </section>
  @if(!page.closed().isEmpty())
    <section class="card">
      <h2>Lately closed</h2>
      @template.proposal.list(context, page.closed())
    </section>
  @endif
`)
