@import dev.forewarn.client.Deprecations
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@param Visit visit
@param DeprecationController.DeprecationPage page
!{Deprecations.Deprecation one = page.deprecation();}
!{String target = Words.target(one.contract(), one.major(), one.field());}
@template.frame.layout(visit, "The end of " + target, "Deprecations", content = @`
  <div class="heading">
    <div>
      <a class="crumb" href="/ui/deprecations">Deprecations</a>
      <h1>The end of <a href="${Links.version(one.contract(), String.valueOf(one.major()))}">${target}</a> @template.frame.badge(one.state())</h1>
      @if(one.successor() != null)
        <p>Its successor is <a href="${Links.version(one.contract(), one.successor())}">version ${one.successor()}</a>.</p>
      @elseif(one.replacement() != null)
        <p>Use <code>${one.replacement()}</code> in its place.</p>
      @endif
      @if(one.reason() != null)
        <p class="prose">${one.reason()}</p>
      @endif
    </div>
  </div>
  <div class="columns">
    <div>
      <section class="card" data-part="timeline">
        <h2>Timeline</h2>
        <ol class="milestones">
          <li><small>Announced</small> <strong>${Words.day(one.announcedAt())}</strong> <small>@template.frame.when(visit, one.announcedAt())</small></li>
          <li><small>Remaining</small> <strong>${one.remaining().size()} of ${one.remaining().size() + one.moved().size()}</strong> <small>consumers</small></li>
          <li><small>Sunset</small> <strong>${Words.day(one.sunset())}</strong> <small>@template.frame.when(visit, one.sunset())</small></li>
          @if(one.closedAt() != null)
            <li><small>${Words.label(one.state())}</small> <strong>${Words.day(one.closedAt())}</strong> <small>@template.frame.when(visit, one.closedAt())</small></li>
          @endif
        </ol>
        @template.deprecation.burnDown(page.chart())
      </section>
      <section class="card" data-part="remaining">
        <h2>Remaining <small>${one.remaining().size()}</small></h2>
        @if(one.remaining().isEmpty())
          @template.frame.empty("Nobody remains", content = @`<p>A consumer remains while it has a subscription, or was lately seen reading.</p>`)
        @else
          @template.deprecation.migrants(visit, "Remaining consumers", one.remaining(), true)
        @endif
        @template.frame.dormant(visit, one.dormant())
        @template.frame.sources(visit, one.sources())
        @if(!page.reads().isEmpty())
          <p class="note">Since the announcement: @for(var reads : page.reads().entrySet())<span class="source">${Words.count(reads.getValue(), "read")} of v${reads.getKey()}</span> @endfor</p>
        @endif
      </section>
      @if(!one.moved().isEmpty())
        <section class="card">
          <h2>Moved <small>${one.moved().size()}</small></h2>
          @template.deprecation.migrants(visit, "Consumers that have moved", one.moved(), false)
        </section>
      @endif
    </div>
    <aside>
      @template.deprecation.decision(visit, one, page.owner())
      <section class="card">
        <h2>History</h2>
        @template.frame.history(page.history().subList(Math.max(0, page.history().size() - 8), page.history().size()))
        <p class="note"><a href="${Links.with("/ui/audit", "deprecation", one.id())}">All of it, in the audit trail</a></p>
      </section>
    </aside>
  </div>
`)
