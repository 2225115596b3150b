@import dev.forewarn.client.Reads
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import gg.jte.Content
@import java.util.List
@param Visit visit
@param ContractPage page
<section class="card" data-part="readers">
  <h2>Who reads what</h2>
  @if(page.readers().items().isEmpty())
    @template.frame.empty("No consumer is known", content = @`
      <p>A team that subscribes is warned before a field that it uses changes. Readers that nobody declared show up here once their reads are reported, as with <code>forewarn reads import</code>.</p>
    `)
  @else
    @template.contract.graph(page.graph())
    @template.frame.table("Consumers", List.of("Consumer", "Major", "Fields", "Last read"), content = @`
      @for(Reads.Reader reader : page.readers().items())
        <tr>
          <td>
            <strong>${Words.consumer(reader.team(), reader.consumer())}</strong>
            @if(!reader.declared())
              @template.frame.badge(reader.unclaimed() ? "UNCLAIMED" : "UNDECLARED")
            @endif
            @if(!reader.unclaimed() && (visit.identity().admin() || visit.speaksFor(reader.team(), reader.consumer())))
              <small><a href="${Links.subscription(page.contract().id(), reader.team(), reader.consumer(), null)}">${reader.declared() ? "Change" : "Declare"}</a></small>
            @endif
          </td>
          <td>v${reader.major()}</td>
          <td class="muted">${Words.fields(reader.fields())}</td>
          <td class="muted nowrap" data-label="Last read">@if(reader.lastSeen() == null)Not seen@else@template.frame.when(visit, reader.lastSeen())@endif</td>
        </tr>
      @endfor
    `)
    @template.frame.sources(visit, page.readers().sources())
    @if(!page.unclaimed().isEmpty() && visit.writes())
      !{Content readerChoice = @`
        <label>Reader<select name="reader">@for(String name : page.unclaimed())<option value="${name}">${name}</option>@endfor</select></label>
      `;}
      @if(visit.identity().team() != null)
        @template.frame.action(visit, "claim", "Claim a reader for your team", content = @`
          ${readerChoice}
          <button>Claim</button>
        `)
      @endif
      @if(visit.actsFor(page.contract().owner()))
        @template.frame.action(visit, "dismiss", "Dismiss an unclaimed reader", content = @`
          ${readerChoice}
          @template.frame.reason(visit, "dismiss", true)
          <button>Dismiss</button>
        `)
      @endif
    @endif
  @endif
  @template.frame.dormant(visit, page.readers().dormant())
</section>
