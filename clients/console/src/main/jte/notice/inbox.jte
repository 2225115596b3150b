@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@param PageContext context
@param NoticePageController.Inbox page
@template.web.layout(context, "Inbox", "Inbox", content = @`
  <div class="heading">
    <div>
      <h1>Inbox <span class="version">${page.team() == null ? "all teams" : page.team()}</span></h1>
      <p>Changes that would break a consumer, the most urgent first.</p>
    </div>
    @if(page.team() != null && context.canActFor(page.team()))
      <a class="button" href="${Links.channels(page.team())}">Get these by mail or chat</a>
    @endif
  </div>
  <section class="card" data-part="open">
    <h2>To answer <small>${page.open().size()}</small></h2>
    @if(page.open().isEmpty())
      @template.web.emptyState("Nothing waits for an answer", content = @`
        <p>A notice arrives here when a change would break a field that you use. <a href="${Links.HOME}">Subscribe to the contracts</a> that you depend on, so that their owners know.</p>
      `)
    @else
      @template.notice.list(context, page.open())
    @endif
  </section>
  @if(!page.answered().isEmpty())
    <section class="card">
      <h2>Answered <small>${page.answered().size()}</small></h2>
      @template.notice.list(context, page.answered())
    </section>
  @endif
  @if(!page.past().isEmpty())
    <section class="card past">
      <h2>News, and lately closed</h2>
      @template.notice.list(context, page.past())
    </section>
  @endif
`)
