@import dev.forewarn.client.Channels
@import dev.forewarn.client.Proposals
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import java.util.List
@import java.util.Objects
@param Visit visit
@param ProposalPage page
!{List<Proposals.Standing> consumers = page.proposal().consumers();}
<section class="card" data-part="consumers">
  <h2>Affected consumers @if(!consumers.isEmpty())<small>${page.cleared()} of ${consumers.size()} cleared</small>@endif</h2>
  @if(consumers.isEmpty())
    @template.frame.empty("Nobody is affected", content = @`<p>No breaking finding touches a field that a known consumer uses.</p>`)
  @else
    @template.frame.table("Affected consumers", List.of("Consumer", "Answer", "Notice ends", "Gate"), content = @`
      @for(Proposals.Standing one : consumers)
        <tr>
          <td>
            <a class="name" href="${Links.notice(one.notice())}">${Words.consumer(one.team(), one.consumer())}</a>
            @if(one.team() == null)@template.frame.badge("UNCLAIMED")@endif
            @if(one.team() != null && one.deadline() != null && !one.reached() && !one.left())@template.frame.badge("UNREACHED")@endif
            @if(one.latecomer())@template.frame.badge("LATECOMER")@endif
          </td>
          <td>
            @template.frame.badge(one.left() ? "LEFT" : Objects.requireNonNullElse(one.answer(), "NO_ANSWER"))
            @if(one.migrateBy() != null)<small>moves by ${Words.day(one.migrateBy())}</small>@endif
            @if(one.comment() != null)<blockquote>${one.comment()}</blockquote>@endif
          </td>
          <td data-label="Notice ends">@if(one.deadline() == null)<span class="muted">Not served yet</span>@else@template.frame.countdown(visit, one.deadline())@endif</td>
          <td>@template.frame.badge(one.cleared() ? "CLEARED" : "WAITING")</td>
        </tr>
      @endfor
    `)
  @endif
  @template.frame.dormant(visit, page.proposal().dormant())
  @if(page.undelivered() != null && !page.undelivered().isEmpty())
    <details class="action" data-part="undelivered" open="${page.undelivered().stream().anyMatch(delivery -> !delivery.state().equals("SKIPPED"))}">
      <summary>${Words.count(page.undelivered().size(), "message")} reached only the inbox</summary>
      <ul class="rows tight">
        @for(Channels.Delivery delivery : page.undelivered())
          <li>
            <div><strong>${delivery.team()}</strong> <span class="muted">${Words.label(delivery.type().name())} to ${delivery.destination()}: ${delivery.problem()}</span></div>
            @template.frame.badge(delivery.state())
          </li>
        @endfor
      </ul>
    </details>
  @endif
</section>
