@param PageContext context
@param String form
@param boolean required = false
<label>Reason@if(!required) <span class="optional">optional</span>@endif
  <textarea name="reason" rows="2" maxlength="2000" required="${required}">${context.typed(form, "reason")}</textarea>
</label>
