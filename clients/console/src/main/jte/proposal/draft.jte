@import dev.forewarn.client.Problem
@import dev.forewarn.client.Proposals
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import java.util.List
@param Visit visit
@param DraftController.Draft page
!{Proposals.Check check = page.check();}
@template.frame.layout(visit, "Propose a version of " + page.contract().id(), "Contracts", content = @`
  <div class="heading">
    <div>
      <a class="crumb" href="${Links.contract(page.contract().id())}">${page.contract().id()}</a>
      <h1>Propose a version</h1>
      <p>Edit the file, or paste a new one. A check tells whom it would break, and changes nothing.</p>
    </div>
  </div>
  <div class="columns">
    <div class="card">
      @template.frame.form(visit, "draft", content = @`
        <label>File<textarea class="code" name="file" rows="22" spellcheck="false" required>${page.text()}</textarea></label>
        @template.frame.input(visit = visit, form = "draft", name = "summary", label = "Why it changes", value = visit.form().text("summary"), hint = "Each affected team reads this in its notice.")
        <div class="across">
          <label>Rollout
            <select name="rollout">
              <option value="">As its location implies</option>
              @for(String rollout : List.of("PARALLEL", "IN_PLACE"))
                <option value="${rollout}" selected="${rollout.equals(visit.form().text("rollout"))}">${Words.label(rollout)}</option>
              @endfor
            </select>
          </label>
          @template.frame.input(visit = visit, form = "draft", name = "version", label = "Version, if the file has none", value = visit.form().text("version"))
        </div>
        <div class="buttons">
          <button class="primary">Check</button>
          <button name="propose" value="on">Propose</button>
        </div>
      `)
    </div>
    <aside>
      <section class="card first" data-part="check">
        @if(check == null)
          @template.frame.empty("Not checked yet", content = @`<p>A safe version is published as soon as you propose it. A breaking one needs a new major, and waits for its notices.</p>`)
        @else
          <h2>Version ${check.version()} @template.frame.badge(check.verdict())</h2>
          @if(check.refusal() != null)
            <p>${check.refusal().detail()}</p>
          @elseif(check.verdict().equals("NEEDS_NOTICE"))
            @template.frame.gate(visit, check.blockers(), check.earliestPublication(), "published")
          @endif
          @template.frame.findings(check.findings())
          @for(Proposals.Affected one : check.affected())
            <p class="note"><strong>${Words.consumer(one.team(), one.consumer())}</strong> would break.</p>
          @endfor
          @template.frame.dormant(visit, check.dormant())
          @for(Problem warning : check.warnings())
            <p class="note">Line ${warning.line()}: ${warning.message()}</p>
          @endfor
        @endif
      </section>
    </aside>
  </div>
`)
