@import gg.jte.Content
@param PageContext context
@param String name
@param String title
@param Content content
<%-- The form is folded away until the user opens it. A refused form starts open. --%>
<details class="action" open="${context.refused(name)}">
  <summary>${title}</summary>
  @template.web.form(context, name, content = content)
</details>
