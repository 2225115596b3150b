@import gg.jte.Content
@param String title
@param String intro
@param String parent = null
@param String parentLink = null
@param Content buttons = null
<div class="heading">
  <div>
    @if(parent != null)<a class="crumb" href="${parentLink}">${parent}</a>@endif
    <h1>${title}</h1>
    <p>${intro}</p>
  </div>
  @if(buttons != null)<div class="buttons">${buttons}</div>@endif
</div>
