@param PageContext context
@param String form
@param String name
@param String label
@param String type = "text"
@param boolean required = false
@param String value = null
@param String hint = null
<label>${label}@if(!required) <span class="optional">optional</span>@endif
  <input type="${type}" name="${name}" value="${context.refused(form) ? context.typed(form, name) : value}" required="${required}">
  @if(hint != null)<small>${hint}</small>@endif
</label>
