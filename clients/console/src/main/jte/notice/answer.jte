@import dev.forewarn.client.Notices
@import dev.forewarn.console.web.PageContext
@param PageContext context
@param Notices.Notice notice
!{String chosen = context.typed("answer", "answer");}
@template.web.form(context, "answer", content = @`
  <fieldset class="options">
    <legend class="unseen">Your answer</legend>
    <label>
      <input type="radio" name="answer" value="ACKNOWLEDGED" checked="${"ACKNOWLEDGED".equals(chosen)}" required>
      <strong>Acknowledge</strong>
      <small>We have seen it, and will move.${"PARALLEL".equals(notice.rollout()) ? " The owner need not wait for us." : ""}</small>
    </label>
    <label>
      <input type="radio" name="answer" value="READY" checked="${"READY".equals(chosen)}">
      <strong>Ready</strong>
      <small>It can no longer hurt us. This cannot be taken back.${notice.deprecation() == null ? "" : " Our subscription goes over to the successor."}</small>
    </label>
    <label>
      <input type="radio" name="answer" value="OBJECTED" checked="${"OBJECTED".equals(chosen)}">
      <strong>Object</strong>
      <small>The owner is alerted with our reason. It is no veto.</small>
    </label>
  </fieldset>
  @if(notice.deprecation() != null)
    <label class="check"><input type="checkbox" name="leaving" checked="${context.typed("answer", "leaving") != null}"> We are ready because we are leaving, and do not move to the successor</label>
  @endif
  <label>Comment <span class="optional">needed to object</span>
    <textarea name="comment" rows="2" maxlength="2000">${context.typed("answer", "comment")}</textarea>
  </label>
  <div class="across">
    @template.web.input(context = context, form = "answer", name = "migrateBy", label = "We will have moved by", type = "date", hint = "It goes with an acknowledgement.")
  </div>
  <button class="primary">Send the answer</button>
`)
