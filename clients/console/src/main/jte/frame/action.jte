@import gg.jte.Content
@param Visit visit
@param String name
@param String title
@param Content content
<%-- A form that stays folded until it is wanted, or was refused. --%>
<details class="action" open="${visit.refused(name)}">
  <summary>${title}</summary>
  @template.frame.form(visit, name, content = content)
</details>
