@import dev.forewarn.client.Deprecations
@import dev.forewarn.console.web.PageContext
@param PageContext context
@param Deprecations.Deprecation deprecation
@param String owner
<section class="card first" data-part="gate">
  <h2>Retirement</h2>
  @if(deprecation.state().equals("ANNOUNCED"))
    @template.web.gateStatus(context, deprecation.blockers(), deprecation.earliestRetirement(), "retired")
    @if(deprecation.autoRetire())
      <p class="note">From the sunset on, it retires by itself once nobody remains.</p>
    @endif
    @if(context.canActFor(owner))
      @template.web.form(context, "retire", content = @`
        @template.web.gateOptions(context, "retire", "Retire", deprecation.blockers(), deprecation.autoRetire())
      `)
      @template.web.foldedForm(context, "postpone", "Postpone the sunset", content = @`
        @template.web.input(context = context, form = "postpone", name = "sunset", label = "New sunset", type = "date", required = true)
        @template.web.reason(context, "postpone")
        <button>Postpone</button>
      `)
      @template.web.foldedForm(context, "cancel", "Cancel the deprecation", content = @`
        @template.web.reason(context, "cancel")
        <button class="danger">Cancel it</button>
      `)
    @endif
  @elseif(deprecation.state().equals("RETIRING"))
    <p class="muted">The registry is checking that nobody was missed. Reload in a moment.</p>
  @elseif(deprecation.state().equals("RETIRED"))
    <p class="muted">It is retired. A read of it now alerts ${owner}.</p>
    @if(context.canActFor(owner))
      @template.web.foldedForm(context, "reinstate", "Undo the retirement", content = @`
        @template.web.reason(context, "reinstate", true)
        <button>Reinstate</button>
      `)
    @endif
  @else
    <p class="muted">The deprecation was cancelled, so nobody has to move.</p>
  @endif
</section>
