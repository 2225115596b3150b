@import dev.forewarn.console.frame.Visit
@param Visit visit
@param String page
@template.frame.layout(visit, "Sign in", "", content = @`
  <div class="card narrow">
    <h1>Sign in</h1>
    <p class="muted">See which data contracts are about to change, whom that touches, and how long you have.</p>
    @template.frame.form(visit, "sign-in", content = @`
      <input type="hidden" name="next" value="${page}">
      <label>Key
        <input type="password" name="key" autocomplete="current-password" required autofocus>
        <small>Your team's key is the one that the command line uses. A teammate or an admin can issue one.</small>
      </label>
      <button class="primary">Sign in</button>
    `)
  </div>
`)
