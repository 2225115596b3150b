@import gg.jte.Content
@param Visit visit
@param String name
@param Content content
<form method="post" action="${visit.path()}" data-form="${name}">
  <input type="hidden" name="token" value="${visit.session().token()}">
  <input type="hidden" name="do" value="${name}">
  ${content}
</form>
