@import dev.forewarn.client.Blocker
@import java.util.List
@param PageContext context
@param String form
@param String verb
@param List<Blocker> blockers
@param boolean scheduled
<%-- The fields of a publication or retirement: a reason, an admin's override, and whether to act now or when ready. --%>
@if(!blockers.isEmpty() || context.refused(form))
  @template.web.reason(context, form)
  @if(context.identity().admin())
    <label class="check"><input type="checkbox" name="override" checked="${context.chosen(form, "override", "on")}"> Emergency override: everyone affected is alerted</label>
  @endif
@endif
<div class="buttons">
  <button class="${blockers.isEmpty() ? "primary" : null}">${verb} now</button>
  @if(!blockers.isEmpty() && !scheduled)
    <button class="primary" name="whenReady" value="on">${verb} when ready</button>
  @endif
</div>
