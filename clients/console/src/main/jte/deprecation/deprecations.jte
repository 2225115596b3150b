@import dev.forewarn.client.Deprecations
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@param Visit visit
@param DeprecationController.Listing page
@template.frame.layout(visit, "Deprecations", "Deprecations", content = @`
  <div class="heading">
    <div>
      <h1>Deprecations</h1>
      <p>Majors and fields on their way out, the nearest sunset first.</p>
    </div>
  </div>
  <div class="card">
    @if(page.deprecations().isEmpty())
      @template.frame.empty("Nothing is being retired", content = @`
        <p>A deprecation starts when a new major is published beside an old one. An owner can also announce one from a contract's page, or with <code>forewarn deprecate</code>.</p>
      `)
    @else
      <ul class="rows">
        @for(Deprecations.Deprecation one : page.deprecations())
          <li>
            <div>
              <a class="name" href="${Links.deprecation(one.id())}">${Words.target(one.contract(), one.major(), one.field())}</a>
              <p class="muted">@if(one.closedAt() == null)${Words.count(one.remaining().size(), "consumer")} still to move@else Closed on ${Words.day(one.closedAt())}@endif</p>
            </div>
            <div class="tags">
              @template.frame.badge(one.state())
              @if(one.closedAt() == null)@template.frame.countdown(visit, one.sunset())@endif
            </div>
          </li>
        @endfor
      </ul>
    @endif
  </div>
`)
