@import gg.jte.Content
@param String title
@param Content content
<div class="empty">
  <h3>${title}</h3>
  ${content}
</div>
