@import dev.forewarn.client.Finding
@import java.util.List
@param List<Finding> findings
@param boolean advised = true
<ul class="rows findings">
  @for(Finding finding : findings)
    <li>
      @template.web.badge(finding.severity())
      <div>
        <strong>${finding.message()}</strong> <code class="muted">${finding.rule()}</code>
        @if(advised && !finding.severity().equals("SAFE"))
          <p class="muted">${finding.advice()}</p>
        @endif
      </div>
    </li>
  @endfor
</ul>
