@import dev.forewarn.client.Deprecations
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import java.util.List
@import java.util.Objects
@param Visit visit
@param String label
@param List<Deprecations.Migrant> migrants
@param boolean remaining
@template.frame.table(label, List.of("Consumer", "Answer", "Moves by", "Last read"), content = @`
  @for(Deprecations.Migrant one : migrants)
    <tr>
      <td>
        <a class="name" href="${Links.notice(one.notice())}">${Words.consumer(one.team(), one.consumer())}</a>
        @if(remaining && !one.declared())@template.frame.badge(code = one.team() == null ? "UNCLAIMED" : "UNDECLARED")@endif
        @if(remaining && one.team() != null && one.deadline() != null && !one.reached())@template.frame.badge("UNREACHED")@endif
        @if(one.latecomer())@template.frame.badge("LATECOMER")@endif
      </td>
      <td>
        @template.frame.badge(Objects.requireNonNullElse(one.answer(), "NO_ANSWER"))
        @if(one.comment() != null)<blockquote>${one.comment()}</blockquote>@endif
      </td>
      <td class="muted nowrap" data-label="Moves by">
        ${one.migrateBy() == null ? "No date" : Words.day(one.migrateBy())}
        @if(remaining && one.migrateBy() != null && one.migrateBy().isBefore(visit.now()))@template.frame.badge("OVERDUE")@endif
      </td>
      <td class="muted nowrap" data-label="Last read">@if(one.lastSeen() == null)Not seen@else@template.frame.when(visit, one.lastSeen())@endif</td>
    </tr>
  @endfor
`)
