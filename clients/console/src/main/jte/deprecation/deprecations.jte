@import dev.forewarn.client.Deprecations
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@import java.util.List
@param PageContext context
@param List<Deprecations.Deprecation> page
@template.web.layout(context, "Deprecations", "Deprecations", content = @`
  @template.web.heading("Deprecations", "Majors and fields on their way out, the nearest sunset first.")
  <div class="card">
    @if(page.isEmpty())
      @template.web.emptyState("Nothing is being retired", content = @`
        <p>A deprecation starts when a new major is published beside an old one. An owner can also announce one from a contract's page, or with <code>forewarn deprecate</code>.</p>
      `)
    @else
      <ul class="rows">
        @for(Deprecations.Deprecation deprecation : page)
          <li>
            <div>
              <a class="name" href="${Links.deprecation(deprecation.id())}">${DisplayText.target(deprecation.contract(), deprecation.major(), deprecation.field())}</a>
              <p class="muted">@if(deprecation.closedAt() == null)${DisplayText.count(deprecation.remaining().size(), "consumer")} still to move@else Closed on ${DisplayText.day(deprecation.closedAt())}@endif</p>
            </div>
            <div class="tags">
              @template.web.badge(deprecation.state())
              @if(deprecation.closedAt() == null)@template.web.countdown(context, deprecation.sunset())@endif
            </div>
          </li>
        @endfor
      </ul>
    @endif
  </div>
`)
