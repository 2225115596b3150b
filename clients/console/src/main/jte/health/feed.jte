@import dev.forewarn.client.Health
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@import java.util.List
@param PageContext context
@param String contract
@param Health.Feed feed
!{Health.Freshness freshness = feed.freshness();}
!{Health.Availability availability = feed.availability();}
<section class="card feed">
  <h2>${DisplayText.target(contract, feed.major(), feed.model())} @template.web.badge(feed.status())</h2>
  <ul class="milestones levels">
    <li class="${Boolean.FALSE.equals(freshness.fresh()) ? "bad" : null}">
      <small>@if(Boolean.FALSE.equals(freshness.fresh()))Stale: newest data@else Newest data@endif</small>
      <strong>@if(freshness.newest() == null)None seen@else@template.web.relativeTime(context, freshness.newest())@endif</strong>
      <small>${freshness.promises().isEmpty() ? "No freshness is promised" : "Promised: " + String.join(", ", freshness.promises())}</small>
    </li>
    @for(Health.Volume volume : feed.volumes())
      <li class="${volume.met() ? null : "bad"}">
        <small>${volume.met() ? "Volume" : "Missed: volume"} in this period</small>
        <strong>${volume.until() == null ? "Not measured" : DisplayText.count(volume.records(), "record")}</strong>
        <small>Promised: ${volume.promise()}</small>
      </li>
    @endfor
    <li class="${availability.met() ? null : "bad"}">
      <small>${availability.met() ? "Availability" : "Missed: availability"} in 30 days</small>
      <strong>${availability.percent() == null ? "Not measured" : DisplayText.percent(availability.percent())}</strong>
      <small>${availability.target() == null ? "No share is promised" : "Promised: " + DisplayText.percent(availability.target())}</small>
    </li>
    @if(feed.lastObservedAt() != null)
      <li>
        <small>Last observed</small>
        <strong>@template.web.relativeTime(context, feed.lastObservedAt())</strong>
        <small>Monitored since ${DisplayText.day(feed.monitoredSince())}</small>
      </li>
    @endif
  </ul>
  @for(Health.Level level : feed.unreadable())
    <p class="banner warn">The ${level.name()} <code>${level.value()}</code> is not understood, and so not watched. <code>forewarn lint</code> says how to write it.</p>
  @endfor
  @if(feed.monitoredSince() == null)
    @template.web.emptyState("Nothing is known of this data", content = @`
      <p>Its owner starts the monitoring with <code>forewarn guard</code> on a topic, or with <code>forewarn observe</code> at the end of a job.</p>
    `)
  @else
    <div class="charts">
      @template.health.chart(BarChart.ofHours(feed, context.now()))
      @template.health.chart(BarChart.ofDays(feed, context.now()))
      @if(availability.percent() != null)
        @template.health.chart(BarChart.ofAvailability(feed, context.now()))
      @endif
    </div>
    <h3>Violations in the last seven days</h3>
    @if(feed.violations().isEmpty())
      <p class="note">None was reported.</p>
    @else
      @template.web.table("Violations", List.of("Severity", "Field", "Rule", "Count"), content = @`
        @for(Health.Violation violation : feed.violations())
          <tr>
            <td>@template.web.badge(violation.severity())</td>
            <td>@if(violation.field() == null)The whole record@else<code>${violation.field()}</code>@endif</td>
            <td>${violation.message() == null ? violation.rule() : violation.message()}</td>
            <td>${DisplayText.number(violation.count())}</td>
          </tr>
        @endfor
      `)
    @endif
  @endif
</section>
