@import dev.forewarn.client.Teams
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@param PageContext context
@param CataloguePageController.Catalogue page
@template.web.layout(context, "Contracts", "Contracts", content = @`
  <div class="heading">
    <div>
      <h1>Contracts</h1>
      <p>What each team publishes, and what is about to change.</p>
    </div>
    @if(context.canWrite())
      <a class="button" href="/ui/register">Register a contract</a>
    @endif
  </div>
  <form class="filters" role="search" action="${Links.HOME}">
    <label class="wide">Search<input type="search" name="q" value="${page.words()}" placeholder="A name, a field, or words of a description"></label>
    <label>Owner
      <select name="owner">
        <option value="">Any team</option>
        @for(Teams.Team team : page.teams())
          <option selected="${team.id().equals(page.owner())}">${team.id()}</option>
        @endfor
      </select>
    </label>
    <button class="primary">Search</button>
  </form>
  <div class="card">
    @if(!page.contracts().isEmpty())
      @template.contract.list(page.contracts())
      @if(page.more())
        <p class="note">These are the first ${page.contracts().size()}. Search to find the others.</p>
      @endif
    @elseif(page.words() != null || page.owner() != null)
      @template.web.emptyState("No contract matches", content = @`<p>Try fewer words, or <a href="${Links.HOME}">see all contracts</a>.</p>`)
    @else
      @template.web.emptyState("No contracts yet", content = @`
        <p>A contract states the schema, meaning and terms of one dataset. Once it is registered, nobody who depends on it is broken without notice.</p>
        <p>Start a file with <code>forewarn init</code>, then <a href="/ui/register">register it</a>.</p>
      `)
    @endif
  </div>
`)
