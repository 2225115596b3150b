@import dev.forewarn.client.Channels
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@import java.util.List
@param PageContext context
@template.web.foldedForm(context, "add", "Add a channel", content = @`
  <div class="across">
    <label>Type
      <select name="type">
        @for(Channels.Type type : Channels.Type.values())
          <option value="${type}" selected="${type.name().equals(context.typed("add", "type"))}">${DisplayText.label(type.name())}</option>
        @endfor
      </select>
    </label>
    @template.web.input(context = context, form = "add", name = "name", label = "Name")
    <label>Least severity
      <select name="severity">
        <option value="">Usual for the type</option>
        @for(Channels.Severity severity : Channels.Severity.values())
          <option value="${severity}" selected="${severity.name().equals(context.typed("add", "severity"))}">${DisplayText.label(severity.name())}</option>
        @endfor
      </select>
    </label>
  </div>
  <%-- A target can be a credential, so it is not filled in again after a refusal. --%>
  <label>Target
    <input name="target" autocomplete="off" spellcheck="false" required>
    <small>A mail address, Slack's webhook URL, PagerDuty's integration key, or your webhook's URL.</small>
  </label>
  <fieldset class="choices">
    <legend>Kinds of notice <small>With none, it takes all.</small></legend>
    @for(String kind : List.of("PROPOSAL", "DEPRECATION", "ALERT", "INFO"))
      <label class="check"><input type="checkbox" name="kind" value="${kind}" checked="${context.chosen("add", "kind", kind)}"> ${DisplayText.label(kind)}</label>
    @endfor
  </fieldset>
  <button class="primary">Add</button>
`)
