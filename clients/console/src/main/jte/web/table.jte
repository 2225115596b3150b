@import gg.jte.Content
@import java.util.List
@param String label
@param List<String> columns
@param Content content
<div class="scroll" role="region" aria-label="${label}" tabindex="0">
  <table>
    <thead><tr>@for(String column : columns)<th scope="col">${column}</th>@endfor</tr></thead>
    <tbody>${content}</tbody>
  </table>
</div>
