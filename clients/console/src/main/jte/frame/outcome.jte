@param Visit visit
!{Trouble trouble = visit.trouble();}
!{String done = Done.messageOf(visit.form().text("done"));}
@if(trouble != null)
  <div class="banner bad" role="alert">
    <p>${trouble.message()}</p>
    @if(!trouble.findings().isEmpty())
      @template.frame.findings(trouble.findings())
    @endif
  </div>
@elseif(done != null)
  <p class="banner good" role="status">${done}</p>
@endif
