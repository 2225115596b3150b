@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@param PageContext context
@param SignInController.SignInPage page
@template.web.layout(context, "Sign in", "", content = @`
  <div class="card narrow">
    <h1>Sign in</h1>
    <p class="muted">See which data contracts are about to change, whom that touches, and how long you have.</p>
    @if(page.singleSignOn())
      <p><a class="button primary" data-part="sso" href="${Links.with(Links.TO_PROVIDER, "next", page.next())}">Sign in with single sign-on</a></p>
    @endif
    @template.web.form(context = context, name = "sign-in", action = Links.SIGN_IN, content = @`
      <input type="hidden" name="next" value="${page.next()}">
      <label>${page.singleSignOn() ? "Or with a key" : "Key"}
        <input type="password" name="key" autocomplete="current-password" required autofocus="${!page.singleSignOn()}">
        <small>Your team's key is the one that the command line uses. A teammate or an admin can issue one.</small>
      </label>
      <button class="${page.singleSignOn() ? null : "primary"}">Sign in</button>
    `)
  </div>
`)
