@import dev.forewarn.client.Notices
@import dev.forewarn.console.web.Links
@import dev.forewarn.console.web.PageContext
@import dev.forewarn.console.web.DisplayText
@import java.util.List
@param PageContext context
@param List<Notices.Notice> notices
<ul class="rows">
  @for(Notices.Notice notice : notices)
    <li>
      <div>
        <a class="name" href="${Links.notice(notice.id())}">${notice.title()}</a>
        <p class="muted">To ${notice.consumer() == null || notice.unclaimed() ? notice.team() : DisplayText.consumer(notice.team(), notice.consumer())}, @template.web.relativeTime(context, notice.servedAt())</p>
      </div>
      <div class="tags">
        @if(notice.outcome() != null)
          @template.web.badge(notice.outcome())
        @elseif(notice.deadline() == null)
          @template.web.badge(notice.kind())
        @else
          @if(notice.answer() != null)@template.web.badge(notice.answer())@endif
          @template.web.countdown(context, notice.deadline())
        @endif
      </div>
    </li>
  @endfor
</ul>
