@param Visit visit
@param Trouble page
<%-- It reads nothing from the request, which may be what could not be read. --%>
@template.frame.layout(visit, page.heading(), "failure", content = @`
  <div class="card narrow">
    <h1>${page.heading()}</h1>
    <p role="alert">${page.message()}</p>
    <p><a href="${Links.HOME}">Go to the catalogue</a></p>
  </div>
`)
