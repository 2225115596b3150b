@import dev.forewarn.client.Proposals
@import dev.forewarn.console.web.DisplayText
@param FileDiff file
@param Proposals.Proposal proposal
<section class="card">
  <h2>Changes <small>${file.name()}</small></h2>
  <div class="scroll" role="region" aria-label="Changes to ${file.name()}" tabindex="0">
    <table class="diff">
      <colgroup><col class="number"><col><col class="number"><col></colgroup>
      <thead><tr><th scope="col" colspan="2">${proposal.baseline()}</th><th scope="col" colspan="2">${proposal.version()}</th></tr></thead>
      <tbody>
      @for(FileDiff.Row row : file.rows())
        @if(row.folded() > 0)
          <tr class="fold"><td colspan="4">${DisplayText.count(row.folded(), "unchanged line")}</td></tr>
        @else
          <tr class="${row.changed() ? null : "same"}">
            @template.proposal.diffLine(row.old(), row.changed() ? "removed" : null)
            @template.proposal.diffLine(row.proposed(), row.changed() ? "added" : null)
          </tr>
        @endif
      @endfor
      </tbody>
    </table>
  </div>
  @if(file.omitted() > 0)
    <p class="note">This leaves out ${DisplayText.count(file.omitted(), "further line")}. The findings cover all of them.</p>
  @endif
</section>
