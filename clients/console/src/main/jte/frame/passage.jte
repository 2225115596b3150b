@import dev.forewarn.client.Blocker
@import java.util.List
@param Visit visit
@param String form
@param String verb
@param List<Blocker> blockers
@param boolean scheduled
<%-- The ways to ask a gate: now, with a reason, by an admin's override, or by itself once it opens. --%>
@if(!blockers.isEmpty() || visit.refused(form))
  @template.frame.reason(visit, form)
  @if(visit.identity().admin())
    <label class="check"><input type="checkbox" name="override"> Emergency override: everyone affected is alerted</label>
  @endif
@endif
<div class="buttons">
  <button class="${blockers.isEmpty() ? "primary" : null}">${verb} now</button>
  @if(!blockers.isEmpty() && !scheduled)
    <button class="primary" name="whenReady" value="on">${verb} when ready</button>
  @endif
</div>
