@import dev.forewarn.client.Audit
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import java.util.List
@import java.util.Objects
@param Visit visit
@param Audit.Then page
@template.frame.layout(visit, page.id() + " as of " + Words.day(page.asOf()), "Audit", content = @`
  <div class="heading">
    <div>
      <a class="crumb" href="${Links.with("/ui/audit", "contract", page.id())}">Audit trail</a>
      <h1><a href="${Links.contract(page.id())}">${page.id()}</a> <span class="version">as of ${Words.minute(page.asOf())}</span></h1>
      <p>The contract as it stood then, replayed from the trail. Its owner was ${page.owner()}.</p>
    </div>
    <form class="filters" action="${Links.asOf(page.id(), null)}">
      <label>As of (UTC)<input type="datetime-local" name="asOf" value="${Words.minute(page.asOf()).replace(" UTC", "").replace(' ', 'T')}"></label>
      <button class="primary">Show</button>
    </form>
  </div>
  <div class="columns">
    <div>
      <section class="card" data-part="majors">
        <h2>Majors</h2>
        @template.frame.table("Majors", List.of("Newest version", "State", "Notice", "Deprecation"), content = @`
          @for(Audit.MajorThen major : page.majors())
            <tr><td><strong>${major.latest()}</strong></td><td>@template.frame.badge(major.state())</td><td data-label="Notice">${Words.period(major.terms().notice())}</td><td data-label="Deprecation">${Words.period(major.terms().deprecation())}</td></tr>
          @endfor
        `)
      </section>
      <section class="card" data-part="consumers">
        <h2>Consumers <small>${page.consumers().size()}</small></h2>
        @if(page.consumers().isEmpty())
          <p class="muted">None was known.</p>
        @else
          @template.frame.table("Consumers", List.of("Consumer", "Major", "Fields"), content = @`
            @for(Audit.ConsumerThen one : page.consumers())
              <tr>
                <td><strong>${Words.consumer(one.team(), one.consumer())}</strong> @if(!one.declared())@template.frame.badge("UNDECLARED")@endif</td>
                <td>v${one.major()}</td>
                <td class="muted">${Words.fields(one.fields())}</td>
              </tr>
            @endfor
          `)
        @endif
      </section>
      @for(Audit.ProposalThen proposal : page.openProposals())
        <section class="card">
          <h2><a href="${Links.proposal(proposal.id())}">Version ${proposal.version()}</a> was proposed</h2>
          @template.frame.table("Notices of " + proposal.version(), List.of("Consumer", "Answer", "Notice ends"), content = @`
            @for(Audit.NoticeThen one : proposal.consumers())
              <tr>
                <td><strong>${Words.consumer(one.team(), one.consumer())}</strong></td>
                <td>@template.frame.badge(Objects.requireNonNullElse(one.answer(), "NO_ANSWER"))</td>
                <td class="muted" data-label="Notice ends">${one.deadline() == null ? "Not served yet" : Words.minute(one.deadline())}</td>
              </tr>
            @endfor
          `)
        </section>
      @endfor
    </div>
    <aside>
      <section class="card">
        <h2>Versions</h2>
        <dl>
          @for(Audit.VersionThen version : page.versions())
            <dt><a href="${Links.version(page.id(), version.version())}">${version.version()}</a></dt><dd>${Words.minute(version.publishedAt())}</dd>
          @endfor
        </dl>
      </section>
      @for(Audit.DeprecationThen one : page.deprecations())
        <section class="card">
          <h2><a href="${Links.deprecation(one.id())}">The end of ${Words.target(page.id(), one.major(), one.field())}</a></h2>
          <dl>
            <dt>State</dt><dd>@template.frame.badge(one.state())</dd>
            <dt>Sunset</dt><dd>${Words.minute(one.sunset())}</dd>
          </dl>
        </section>
      @endfor
    </aside>
  </div>
`)
