@import dev.forewarn.client.Deprecations
@import dev.forewarn.console.frame.Visit
@param Visit visit
@param Deprecations.Deprecation one
@param String owner
<section class="card first" data-part="gate">
  <h2>Retirement</h2>
  @if(one.state().equals("ANNOUNCED"))
    @template.frame.gate(visit, one.blockers(), one.earliestRetirement(), "retired")
    @if(one.autoRetire())
      <p class="note">From the sunset on, it retires by itself once nobody remains.</p>
    @endif
    @if(visit.actsFor(owner))
      @template.frame.form(visit, "retire", content = @`
        @template.frame.passage(visit, "retire", "Retire", one.blockers(), one.autoRetire())
      `)
      @template.frame.action(visit, "postpone", "Postpone the sunset", content = @`
        @template.frame.input(visit = visit, form = "postpone", name = "sunset", label = "New sunset", type = "date", required = true)
        @template.frame.reason(visit, "postpone")
        <button>Postpone</button>
      `)
      @template.frame.action(visit, "cancel", "Cancel the deprecation", content = @`
        @template.frame.reason(visit, "cancel")
        <button class="danger">Cancel it</button>
      `)
    @endif
  @elseif(one.state().equals("RETIRING"))
    <p class="muted">The registry is checking that nobody was missed. Reload in a moment.</p>
  @elseif(one.state().equals("RETIRED"))
    <p class="muted">It is retired. A read of it now alerts ${owner}.</p>
    @if(visit.actsFor(owner))
      @template.frame.action(visit, "reinstate", "Undo the retirement", content = @`
        @template.frame.reason(visit, "reinstate", true)
        <button>Reinstate</button>
      `)
    @endif
  @else
    <p class="muted">The deprecation was cancelled, so nobody has to move.</p>
  @endif
</section>
