@import dev.forewarn.client.Notices
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Visit
@import dev.forewarn.console.frame.Words
@import java.util.List
@param Visit visit
@param List<Notices.Notice> notices
<ul class="rows">
  @for(Notices.Notice notice : notices)
    <li>
      <div>
        <a class="name" href="${Links.notice(notice.id())}">${notice.title()}</a>
        <p class="muted">To ${notice.consumer() == null || notice.unclaimed() ? notice.team() : Words.consumer(notice.team(), notice.consumer())}, @template.frame.when(visit, notice.servedAt())</p>
      </div>
      <div class="tags">
        @if(notice.outcome() != null)
          @template.frame.badge(notice.outcome())
        @elseif(notice.deadline() == null)
          @template.frame.badge(notice.kind())
        @else
          @if(notice.answer() != null)@template.frame.badge(notice.answer())@endif
          @template.frame.countdown(visit, notice.deadline())
        @endif
      </div>
    </li>
  @endfor
</ul>
