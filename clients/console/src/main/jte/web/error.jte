@param PageContext context
@param PageError page
<%-- This page must not read the request's parameters, because parsing them may be what failed. --%>
@template.web.layout(context, page.heading(), "error", content = @`
  <div class="card narrow">
    <h1>${page.heading()}</h1>
    <p role="alert">${page.message()}</p>
    <p><a href="${Links.HOME}">Go to the catalogue</a></p>
  </div>
`)
