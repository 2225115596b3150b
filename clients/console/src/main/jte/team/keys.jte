@import dev.forewarn.client.Teams
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import java.util.List
@param Visit visit
@param String team
@param List<Teams.Key> keys
<section class="card" data-part="keys">
  <h2>Keys <small>${keys.size()}</small></h2>
  @if(keys.isEmpty())
    @template.frame.empty("No keys yet", content = @`<p>A key signs in here and on the command line. Give each person and each pipeline its own, so that the audit trail tells them apart.</p>`)
  @else
    <ul class="rows">
      @for(Teams.Key key : keys)
        <li>
          <div>
            <strong>${key.name()}</strong>
            @if(key.id().equals(visit.identity().actor()))<span class="badge info">In use here</span>@endif
            @if(key.readOnly())@template.frame.badge("READ_ONLY")@endif
            @if(!key.production())@template.frame.badge("NOT_FOR_PRODUCTION")@endif
            @if(key.reporter())@template.frame.badge("REPORTER")@endif
            !{boolean expired = key.expiresAt() != null && !key.expiresAt().isAfter(visit.now());}
            @if(expired)<span class="badge bad">Expired</span>@endif
            <p class="muted"><code>${key.id()}</code> · issued ${Words.day(key.issuedAt())}@if(key.consumer() != null) · only for ${key.consumer()}@endif@if(key.expiresAt() != null) · ${expired ? "expired" : "expires"} ${Words.relative(key.expiresAt(), visit.now())}@endif@if(key.requestsPerMinute() != null) · ${Words.count(key.requestsPerMinute(), "request")} a minute@endif</p>
          </div>
          @if(visit.actsFor(team))
            <details class="confirm">
              <summary>Revoke</summary>
              @template.frame.form(visit, "revoke", content = @`<button class="danger" name="keyId" value="${key.id()}">Revoke it for good</button>`)
            </details>
          @endif
        </li>
      @endfor
    </ul>
  @endif
  @if(visit.actsFor(team))
    @template.frame.action(visit, "issue", "Issue a key", content = @`
      <div class="across">
        @template.frame.input(visit = visit, form = "issue", name = "name", label = "Name", required = true, hint = "Who or what will use it.")
        @template.frame.input(visit = visit, form = "issue", name = "consumer", label = "Only for the consumer")
        @template.frame.input(visit = visit, form = "issue", name = "expires", label = "Last day", type = "date")
      </div>
      <label class="check"><input type="checkbox" name="readOnly" checked="${visit.typed("issue", "readOnly") != null}"> Read-only</label>
      <label class="check"><input type="checkbox" name="staging" checked="${visit.typed("issue", "staging") != null}"> Not for production: it does dry runs, and its reads don't count</label>
      @if(visit.identity().admin())
        <label class="check"><input type="checkbox" name="reporter" checked="${visit.typed("issue", "reporter") != null}"> Reporter: it may report reads for any team</label>
      @endif
      <button class="primary">Issue</button>
    `)
  @endif
</section>
