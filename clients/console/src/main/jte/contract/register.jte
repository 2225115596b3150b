@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@param Visit visit
@param String page
@template.frame.layout(visit, "Register a contract", "Contracts", content = @`
  <div class="heading">
    <div>
      <a class="crumb" href="${Links.HOME}">Contracts</a>
      <h1>Register a contract</h1>
      <p>Paste an ODCS or Data Contract Specification file, or an Avro, JSON or Protobuf schema.</p>
    </div>
  </div>
  <div class="card">
    @template.frame.form(visit, "register", content = @`
      <label>File<textarea class="code" name="file" rows="20" spellcheck="false" required>${visit.typed("register", "file")}</textarea></label>
      <p class="muted">A bare schema names no id, owner or version. Give here what the file lacks.</p>
      <div class="across">
        @template.frame.input(visit = visit, form = "register", name = "id", label = "Id")
        @template.frame.input(visit = visit, form = "register", name = "owner", label = "Owner", hint = page.isEmpty() ? null : "Your team is " + page + ".")
        @template.frame.input(visit = visit, form = "register", name = "version", label = "Version")
      </div>
      <button class="primary">Register</button>
    `)
  </div>
`)
