@import gg.jte.Content
@param Visit visit
@param String name
@param Content content
@param String action = null
<form method="post" action="${action == null ? visit.path() : action}" data-form="${name}">
  <input type="hidden" name="token" value="${visit.session().token()}">
  <input type="hidden" name="do" value="${name}">
  ${content}
</form>
