@import dev.forewarn.client.Deprecations
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@import java.util.List
@import java.util.Objects
@param PageContext context
@param String label
@param List<Deprecations.Migrant> consumers
@param boolean remaining
@template.web.table(label, List.of("Consumer", "Answer", "Moves by", "Last read"), content = @`
  @for(Deprecations.Migrant consumer : consumers)
    <tr>
      <td>
        <a class="name" href="${Links.notice(consumer.notice())}">${DisplayText.consumer(consumer.team(), consumer.consumer())}</a>
        @if(remaining && !consumer.declared())@template.web.badge(code = consumer.team() == null ? "UNCLAIMED" : "UNDECLARED")@endif
        @if(remaining && consumer.team() != null && consumer.deadline() != null && !consumer.reached())@template.web.badge("UNREACHED")@endif
        @if(consumer.latecomer())@template.web.badge("LATECOMER")@endif
      </td>
      <td>
        @template.web.badge(Objects.requireNonNullElse(consumer.answer(), "NO_ANSWER"))
        @if(consumer.comment() != null)<blockquote>${consumer.comment()}</blockquote>@endif
      </td>
      <td class="muted nowrap" data-label="Moves by">
        ${consumer.migrateBy() == null ? "No date" : DisplayText.day(consumer.migrateBy())}
        @if(remaining && consumer.migrateBy() != null && consumer.migrateBy().isBefore(context.now()))@template.web.badge("OVERDUE")@endif
      </td>
      <td class="muted nowrap" data-label="Last read">@if(consumer.lastSeen() == null)Not seen@else@template.web.relativeTime(context, consumer.lastSeen())@endif</td>
    </tr>
  @endfor
`)
