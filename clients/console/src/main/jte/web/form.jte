@import gg.jte.Content
@param PageContext context
@param String name
@param Content content
@param String action = null
<form method="post" action="${action == null ? context.path() : action}" data-form="${name}">
  <input type="hidden" name="token" value="${context.csrfToken()}">
  <input type="hidden" name="do" value="${name}">
  ${content}
</form>
