@import dev.forewarn.client.Channels
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@param PageContext context
@param ChannelPageController.ChannelsPage page
<section class="card" data-part="deliveries">
  <h2>Deliveries <small>the latest</small></h2>
  @if(page.deliveries().isEmpty())
    <p class="muted">Nothing has been sent yet. Each message shows here, with every attempt to deliver it.</p>
  @endif
  <ul class="rows">
    @for(Channels.Delivery delivery : page.deliveries())
      <li>
        <div>
          <strong>${delivery.title()}</strong>
          <p class="muted">${DisplayText.label(delivery.type().name())} to ${delivery.destination()}, @template.web.relativeTime(context, delivery.createdAt()). ${delivery.problem()}</p>
          @if(!delivery.attempts().isEmpty())
            <details>
              <summary><small>${DisplayText.count(delivery.attempts().size(), "attempt")}</small></summary>
              @for(Channels.Attempt attempt : delivery.attempts())
                <small class="below">${DisplayText.minute(attempt.at())}: ${attempt.detail()}</small>
              @endfor
            </details>
          @endif
        </div>
        <div class="tags">
          @template.web.badge(delivery.state())
          @if(!delivery.state().equals("DELIVERED") && context.canActFor(page.team()))
            @template.web.form(context, "resend", content = @`<button class="quiet" name="delivery" value="${delivery.id()}">Resend</button>`)
          @endif
        </div>
      </li>
    @endfor
  </ul>
</section>
