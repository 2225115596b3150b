@import dev.forewarn.client.Channels
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@param Visit visit
@param ChannelController.ChannelsPage page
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
          <p class="muted">${Words.label(delivery.type().name())} to ${delivery.destination()}, @template.frame.when(visit, delivery.createdAt()). ${delivery.problem()}</p>
          @if(!delivery.attempts().isEmpty())
            <details>
              <summary><small>${Words.count(delivery.attempts().size(), "attempt")}</small></summary>
              @for(Channels.Attempt attempt : delivery.attempts())
                <small class="below">${Words.minute(attempt.at())}: ${attempt.detail()}</small>
              @endfor
            </details>
          @endif
        </div>
        <div class="tags">
          @template.frame.badge(delivery.state())
          @if(!delivery.state().equals("DELIVERED") && visit.actsFor(page.team()))
            @template.frame.form(visit, "resend", content = @`<button class="quiet" name="delivery" value="${delivery.id()}">Resend</button>`)
          @endif
        </div>
      </li>
    @endfor
  </ul>
</section>
